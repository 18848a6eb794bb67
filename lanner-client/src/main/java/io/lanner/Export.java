package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongConsumer;
import tools.jackson.core.exc.JacksonIOException;

/** Writes a queue's messages to a stream. The next page is on its way while one is written. */
final class Export {
    private static final int PAGE = 4096;

    private final MessageQueue queue;
    private final OutputStream out;
    private final LongConsumer progress;
    private long count;

    /** The lookup ids that those had which were written while they waited out a delay. */
    private final Map<MessageId, Long> delayed = new HashMap<>();

    Export(MessageQueue queue, OutputStream out, LongConsumer progress) {
        this.queue = queue;
        this.out = out;
        this.progress = progress;
    }

    /** Subqueues come first, since what is set aside is mostly older, and an import keeps the order. */
    long run() throws IOException {
        String path = queue.info().path();
        try (LineWriter lines = new LineWriter(out)) {
            for (String subqueue : subqueuesOf(path)) {
                write(queue.manager.queue(path + ";" + subqueue).reader, subqueue, lines);
            }
            // Without this an import would end their delay.
            write(queue.reader, Address.fold(path).endsWith(";" + Address.SCHEDULED) ? Address.SCHEDULED : "", lines);
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
        out.flush();
        return count;
    }

    private List<String> subqueuesOf(String path) {
        String machine = String.valueOf(Relocation.machineOf(Address.parse(path)));
        String prefix = Address.fold(path + ";");
        List<String> names = new ArrayList<>();
        for (String after = path + ";"; ; ) {
            List<QueueInfo> page = queue.manager
                    .session
                    .call(new Request.ListQueues(machine, after), Reply.Queues.class)
                    .queues();
            for (QueueInfo each : page) {
                if (!Address.fold(each.path()).startsWith(prefix)) {
                    return names;
                }
                after = each.path();
                names.add(after.substring(after.indexOf(';') + 1));
            }
            if (page.isEmpty()) {
                return names;
            }
        }
    }

    private void write(QueueReader reader, String subqueue, LineWriter lines) throws IOException {
        List<Message.Arrival> page = look(reader, 0);
        while (!page.isEmpty()) {
            long from = page.get(page.size() - 1).delivery().lookupId() + 1;
            CompletableFuture<List<Message.Arrival>> next =
                    CompletableFuture.supplyAsync(() -> look(reader, from), queue.manager.completions);
            for (Message.Arrival arrival : page) {
                Message message = wasWrittenWhileDelayed(arrival, subqueue) ? null : reader.fetchIfStillThere(arrival);
                if (message != null) {
                    if (subqueue.equals(Address.SCHEDULED)) {
                        delayed.put(message.id(), message.lookupId());
                    }
                    try {
                        lines.write(message, subqueue);
                    } finally {
                        message.releaseBody();
                    }
                    count++;
                    progress.accept(arrival.envelope().bodyLength());
                }
            }
            try {
                page = next.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof MessageQueueException cause ? cause : e;
            }
        }
    }

    /** Two messages can have one id, so it also has to have left its old place. */
    private boolean wasWrittenWhileDelayed(Message.Arrival arrival, String subqueue) {
        if (delayed.isEmpty() || subqueue.equals(Address.SCHEDULED)) {
            return false;
        }
        MessageId id = arrival.envelope().id();
        Long old = delayed.get(id);
        return old != null
                && LookupIds.counterOf(arrival.delivery().lookupId()) > LookupIds.counterOf(old)
                && queue.scheduled()
                        .reader
                        .look(new Selector.Among(List.of(old)), 1, 0, Session.NO_ORIGIN)
                        .isEmpty()
                && delayed.remove(id, old);
    }

    private static List<Message.Arrival> look(QueueReader reader, long from) {
        return reader.look(new Selector.From(from), PAGE, 0, Session.NO_ORIGIN);
    }
}
