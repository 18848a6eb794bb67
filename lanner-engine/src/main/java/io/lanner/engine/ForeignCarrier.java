package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.engine.foreign.Departure;
import io.lanner.engine.foreign.Slot;
import io.lanner.engine.foreign.Transport;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.TransferChange.Sequenced;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Carries outgoing queues to MSMQ machines, through a {@link Transport}. Those cannot be asked what they have, so each channel starts from the head. */
final class ForeignCarrier implements Carrier {
    private static final int BATCHES_UNDER_WAY = 3;

    /** MSMQ's first wait before it sends transactional messages again. */
    private static final int PATIENCE_TICKS = 30;

    private record Loaded(Item item, Envelope message, Bytes body) {}

    private final Local local;
    private final Context context;
    private final Transport transport;
    private final Sequences sequences;
    private final Aliases aliases;
    private final Verdicts verdicts;
    private final Executor events;
    private final Map<Integer, Channel> channels = new LinkedHashMap<>();
    private final Map<Outflow, Channel> byOutflow = new HashMap<>();
    private final Set<Outflow> eager = new LinkedHashSet<>();
    private int lastChannel;

    ForeignCarrier(
            Local local,
            Transport transport,
            Sequences sequences,
            Aliases aliases,
            Verdicts verdicts,
            Executor events) {
        this.local = local;
        this.context = local.context();
        this.transport = transport;
        this.sequences = sequences;
        this.aliases = aliases;
        this.verdicts = verdicts;
        this.events = events;
    }

    @Override
    public void offerTurns(Outflow outflow) {
        eager.add(outflow);
    }

    boolean isEager() {
        return !eager.isEmpty();
    }

    /** One that has no room is woken again by the next answer. */
    void giveTurns() {
        List<Outflow> line = List.copyOf(eager);
        eager.clear();
        for (Outflow outflow : line) {
            Channel channel = byOutflow.get(outflow);
            if (channel != null) {
                channel.dispatch();
            }
            if ((channel == null || channel.hasRoom()) && equals(outflow.owner.carrier()) && outflow.takeTurn()) {
                eager.add(outflow);
            }
        }
    }

    void tick() {
        List.copyOf(channels.values()).forEach(Channel::tick);
    }

    /** Some of its messages have left it. */
    void onProgress(OutgoingQueue queue) {
        queue.outflows().forEach(Outflow::onTaken);
        queue.onProgress();
    }

    @Override
    public int open(Outflow outflow, UUID stream, String path, long neededBytes) {
        Channel channel = new Channel(++lastChannel, outflow);
        channels.put(channel.number, channel);
        byOutflow.put(outflow, channel);
        return channel.number;
    }

    @Override
    public void transfer(int number, long previous, List<Item> items) {
        Channel channel = Objects.requireNonNull(channels.get(number));
        for (Item item : items) {
            Envelope message = Envelope.decode(context.store().records().read(item.record(), new Encoder(256)));
            channel.loaded.add(new Loaded(
                    item, message, message.hasSeparateBody() ? channel.takeLargeBody() : message.inlineBody()));
        }
        eager.add(channel.outflow);
    }

    @Override
    public void transferPart(int number, Item of, Bytes message, int index, Bytes part) {
        Channel channel = Objects.requireNonNull(channels.get(number));
        if (index == 0) {
            channel.largeBody.clear();
        }
        if (of.size() <= ForeignLimits.MESSAGE_BYTES) {
            channel.largeBody.putRaw(part);
        }
    }

    @Override
    public void confirm(int channel, long through) {}

    @Override
    public void close(int number) {
        Channel channel = Objects.requireNonNull(channels.remove(number));
        byOutflow.remove(channel.outflow);
        channel.shipment.close();
    }

    private final class Channel implements Transport.Listener {
        final int number;
        final Outflow outflow;
        final OutgoingQueue owner;
        final Transport.Shipment shipment;
        final ArrayDeque<Loaded> loaded = new ArrayDeque<>();
        Encoder largeBody = new Encoder(0);
        private int idleTicks;
        private long lastHead;
        private int batches;
        private boolean waitsForSequence;
        private Slot lastSlot = new Slot(0, 0, 0, false, false);

        Channel(int number, Outflow outflow) {
            this.number = number;
            this.outflow = outflow;
            this.owner = outflow.owner;
            this.shipment = transport.open(owner.destination(), this);
        }

        boolean hasRoom() {
            return loaded.isEmpty() && batches < BATCHES_UNDER_WAY;
        }

        Bytes takeLargeBody() {
            Bytes body = largeBody.bytes();
            largeBody = new Encoder(0);
            return body;
        }

        /** Hands over what is loaded, up to a message that has to wait for its sequence. */
        void dispatch() {
            boolean mayExtend = owner.outflows()
                    .map(byOutflow::get)
                    .noneMatch(other -> other != null && !equals(other) && other.waitsForSequence);
            List<Departure> batch = new ArrayList<>();
            long before = owner.queue.count();
            waitsForSequence = false;
            while (!loaded.isEmpty() && !waitsForSequence) {
                Loaded next = loaded.element();
                if (owner.queue.stored.find(next.item().lookupId()) != null && fits(next)) {
                    waitsForSequence = !add(next, mayExtend, batch);
                }
                if (!waitsForSequence) {
                    loaded.remove();
                }
            }
            if (!batch.isEmpty()) {
                batches++;
                local.outboxes().whenDurable(context.journal().commit(), () -> shipment.send(batch));
            }
            if (owner.queue.count() < before) {
                onProgress(owner);
            }
        }

        /** It may have been sent before its machine was known to run MSMQ. */
        private boolean fits(Loaded next) {
            try {
                ForeignLimits.check(next.message());
                return true;
            } catch (MessageQueueException e) {
                verdicts.onRefused(
                        owner,
                        next.item().lookupId(),
                        new DeadLetter(Acknowledgment.BAD_DESTINATION_QUEUE, owner.destination(), e.getMessage()));
                return false;
            }
        }

        private boolean add(Loaded next, boolean mayExtend, List<Departure> batch) {
            Item item = next.item();
            Slot slot = null;
            if (item.has(Item.TRANSACTIONAL)) {
                Sequenced before = owner.route.sequence();
                Sequenced sequence = sequences.admit(owner, item, mayExtend);
                if (sequence == null) {
                    return false;
                }
                long previous = lastSlot.sequence() == sequence.id() ? lastSlot.number() : 0;
                slot = new Slot(
                        sequence.id(),
                        sequence.numberOf(item.lookupId()),
                        previous,
                        item.has(Item.FIRST),
                        !item.has(Item.CONTINUED));
                // An SRMP stream starts only with its first number, so that must not go to a message that cannot leave.
                DeadLetter objection =
                        sequence.id() == before.id() ? null : shipment.objectionTo(departureOf(next, slot));
                if (objection != null) {
                    context.journal().apply(Sequenced.none(owner.queue.number));
                    verdicts.onRefused(owner, item.lookupId(), objection);
                    return true;
                }
                lastSlot = slot;
            }
            Departure departure = departureOf(next, slot);
            aliases.remember(departure.id(), next.message().id());
            batch.add(departure);
            return true;
        }

        private Departure departureOf(Loaded next, @Nullable Slot slot) {
            Item item = next.item();
            long expiresMs = Heading.of(next.message()).expiresMs(item.arrivedMs());
            return new Departure(
                    item.lookupId(), aliases.of(owner, item), next.message(), next.body(), expiresMs, slot);
        }

        void tick() {
            long head = outflow.oldestInFlight();
            idleTicks = batches == 0 && head != 0 && head == lastHead ? idleTicks + 1 : 0;
            lastHead = head;
            if (idleTicks >= PATIENCE_TICKS) {
                outflow.onBroken(
                        "its transactional messages get no order acknowledgment; see that the queue is there, lets anonymous senders in and has room, and that its machine can reach this one");
            }
        }

        @Override
        public void onOpened() {
            whileOpen(outflow::onOpened);
        }

        @Override
        public void onBatchTaken() {
            whileOpen(() -> {
                batches--;
                eager.add(outflow);
            });
        }

        @Override
        public void onDelivered(Departure message) {
            whileOpen(() -> {
                verdicts.onDelivered(owner, message.lookupId());
                onProgress(owner);
            });
        }

        @Override
        public void onRefused(Departure message, DeadLetter why) {
            whileOpen(() -> {
                verdicts.onRefused(owner, message.lookupId(), why);
                if (message.slot() == null) {
                    onProgress(owner);
                } else {
                    outflow.onBroken(why.reason()); // Those behind it name it as their predecessor.
                }
            });
        }

        @Override
        public void onBroken(String reason) {
            whileOpen(() -> outflow.onBroken(reason));
        }

        private void whileOpen(Runnable event) {
            events.execute(() -> {
                if (channels.containsKey(number)) {
                    event.run();
                }
            });
        }
    }
}
