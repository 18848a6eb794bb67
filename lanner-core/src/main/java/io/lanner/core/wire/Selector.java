package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.MessageId;
import java.util.List;

/** Which of a queue's unlocked messages a read is for. Where several fit, they come in queue order. */
public sealed interface Selector {
    Selector FRONT = new From(0);

    void encode(Encoder out);

    /** Those whose lookup id is at least this. */
    record From(long lookupId) implements Selector {
        @Override
        public void encode(Encoder out) {
            out.putByte(1).putLong(lookupId);
        }
    }

    /** That one. Receiving it is an error while somebody holds it. */
    record At(long lookupId) implements Selector {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putLong(lookupId);
        }
    }

    /** The last one whose lookup id is at most this. */
    record UpTo(long lookupId) implements Selector {
        @Override
        public void encode(Encoder out) {
            out.putByte(3).putLong(lookupId);
        }
    }

    /** Those in a list, which is ascending. */
    record Among(List<Long> lookupIds) implements Selector {
        @Override
        public void encode(Encoder out) {
            out.putByte(4).putList(lookupIds, (id, each) -> each.putLong(id));
        }
    }

    /**
     * The first that a cursor has not passed, and those behind it in its priority. It looks from the cursor's priority down, and then at the higher ones.
     *
     * @param passed the last lookup id that it passed in each priority, the most urgent first; or 0
     * @param band the index of the priority where it stands
     */
    record Unseen(List<Long> passed, int band) implements Selector {
        public Unseen {
            if (passed.size() != LookupIds.PRIORITIES || band < 0 || band >= passed.size()) {
                throw Decoder.garbled("a cursor stands nowhere");
            }
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(5).putList(passed, (id, each) -> each.putLong(id)).putByte(band);
        }
    }

    /** Those that wait here for the queue, from a lookup id on; with {@code inDoubt}, only those that may have left. */
    record Outgoing(long lookupId, boolean inDoubt) implements Selector {
        @Override
        public void encode(Encoder out) {
            out.putByte(6).putLong(lookupId).putBoolean(inDoubt);
        }
    }

    /** The first that has a key. */
    sealed interface Keyed extends Selector {
        /** As in {@link MessageKeys}. */
        int hash();

        boolean matches(Envelope message);
    }

    record Id(MessageId id) implements Keyed {
        @Override
        public int hash() {
            return MessageKeys.hash(id);
        }

        @Override
        public boolean matches(Envelope message) {
            return id.equals(message.id());
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(7).putUuid(id.incarnation()).putInt(id.counter());
        }
    }

    /** Letter case counts, unless it has the form of a message id. */
    record Correlated(String correlationId) implements Keyed {
        @Override
        public int hash() {
            return MessageKeys.hash(Bytes.of(correlationId.getBytes(UTF_8)));
        }

        @Override
        public boolean matches(Envelope message) {
            String found = Decoder.text(Properties.correlationIdIn(message.properties()));
            return found.equals(correlationId)
                    || (found.equalsIgnoreCase(correlationId) && MessageId.looksLikeOne(found));
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(8).putString(correlationId);
        }
    }

    static Selector decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 1 -> new From(lookupId(in));
            case 2 -> new At(lookupId(in));
            case 3 -> new UpTo(lookupId(in));
            case 4 -> new Among(in.getList(Selector::lookupId));
            case 5 -> new Unseen(in.getList(Selector::lookupId), in.getByte());
            case 6 -> new Outgoing(lookupId(in), in.getBoolean());
            case 7 -> new Id(new MessageId(in.getUuid(), in.getInt()));
            case 8 -> new Correlated(in.getString());
            default -> throw Decoder.garbled("unknown choice of messages " + type);
        };
    }

    private static long lookupId(Decoder in) {
        long lookupId = in.getLong();
        if (lookupId < 0 || lookupId > LookupIds.BEYOND) {
            throw Decoder.garbled("a lookup id is out of range");
        }
        return lookupId;
    }
}
