package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.foreign.Arrival;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.foreign.Landing;
import io.lanner.engine.foreign.Transport;
import io.lanner.store.BodyWriter;
import java.util.ArrayDeque;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a transport for MSMQ meets the engine. What it is told is carried out in order, in steps, and not while the disk is behind. */
final class Frontier implements Border {
    private final Local local;
    private final Context context;
    private final Forwarding forwarding;
    private final Sequences sequences;
    private final Aliases aliases;
    private final Verdicts verdicts;
    private final Landings landings;
    private final ArrayDeque<Runnable> events = new ArrayDeque<>();
    private @Nullable ForeignCarrier carrier;
    private boolean writingBody;
    private volatile UUID self;

    Frontier(Local local, Forwarding forwarding) {
        this.local = local;
        this.context = local.context();
        this.forwarding = forwarding;
        this.sequences = new Sequences(context, forwarding);
        this.aliases = new Aliases(context);
        this.verdicts = new Verdicts(local, sequences, aliases);
        this.landings = new Landings(local, forwarding, aliases);
        this.self = context.self();
    }

    @Override
    public UUID self() {
        return self;
    }

    @Override
    public void use(Transport transport) {
        context.turns().soon(() -> {
            carrier = new ForeignCarrier(local, transport, sequences, aliases, verdicts, this::later);
            local.names().use(transport);
            forwarding.use(carrier);
        });
    }

    @Override
    public void land(Arrival arrival, Consumer<Landing> then) {
        later(() -> {
            if (arrival.message().hasSeparateBody()) {
                writeBody(arrival, then);
            } else {
                decide(arrival, null, then);
            }
        });
    }

    private void writeBody(Arrival arrival, Consumer<Landing> then) {
        Bytes body = arrival.body();
        BodyWriter writer = context.store().newBody();
        writingBody = true;
        for (int at = 0; at < body.length(); at += Protocol.BODY_PART_BYTES) {
            int length = Math.min(Protocol.BODY_PART_BYTES, body.length() - at);
            boolean last = at + length == body.length();
            writer.append(new Bytes(body.array(), body.offset() + at, length), last, () -> {
                if (last) {
                    writingBody = false;
                    events.addFirst(() -> decide(arrival, writer, then));
                }
            });
        }
    }

    private void decide(Arrival arrival, @Nullable BodyWriter writer, Consumer<Landing> then) {
        boolean[] stored = {false};
        Landing landing = !arrival.isWanted().getAsBoolean()
                ? new Landing.Deferred("an earlier message has to wait")
                : writer != null && writer.ranOutOfSpace()
                        ? new Landing.Deferred(local.admission().diskFull().getMessage())
                        : landings.land(arrival, message -> {
                            stored[0] = true;
                            return context.store().put(message.encode(), writer);
                        });
        if (writer != null && !stored[0]) {
            writer.discard();
        }
        if (landing instanceof Landing.Deferred) {
            then.accept(landing);
        } else {
            local.outboxes().whenDurable(context.journal().commit(), () -> then.accept(landing));
        }
    }

    @Override
    public void onOrderAcknowledged(long sequence, long through) {
        later(() -> onProgress(verdicts.onOrdered(sequence, through)));
    }

    @Override
    public void onFinalAcknowledgment(
            long sequence, long number, int messageNumber, Acknowledgment outcome, Runnable then) {
        later(() -> {
            onProgress(verdicts.onFinal(sequence, number, messageNumber, outcome));
            local.outboxes().whenDurable(context.journal().commit(), then);
        });
    }

    private void onProgress(@Nullable OutgoingQueue queue) {
        if (queue != null && carrier != null) {
            carrier.onProgress(queue);
        }
    }

    private void later(Runnable event) {
        context.turns().soon(() -> events.add(event));
    }

    void step() {
        while (hasEvent()) {
            events.remove().run();
        }
        if (carrier != null) {
            carrier.giveTurns();
        }
    }

    boolean hasStep() {
        return hasEvent() || (carrier != null && carrier.isEager());
    }

    private boolean hasEvent() {
        return !events.isEmpty() && !writingBody && !context.store().isCongested();
    }

    void tick() {
        self = context.self();
        verdicts.tick();
        if (carrier != null) {
            carrier.tick();
        }
    }
}
