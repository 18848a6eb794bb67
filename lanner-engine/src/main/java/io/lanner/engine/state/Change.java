package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import java.util.List;
import java.util.UUID;

/**
 * One alteration of the {@link State}, as the log holds it: a type (1 byte) and the fields in order. The running
 * engine and recovery apply it through the same method. It names no file position, and cannot be refused.
 */
public interface Change {
    void encode(Encoder out);

    void applyTo(State state);

    /** Begins a run. Deliveries that the run before left unsettled are counted. */
    record Started(UUID id, String name) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(1).putUuid(id).putString(name);
        }

        @Override
        public void applyTo(State state) {
            state.start(id, name);
        }
    }

    /** Express messages take lookup ids without being logged, and no later run may use those again. */
    record LookupIdsReserved(long limit) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putLong(limit);
        }

        @Override
        public void applyTo(State state) {
            state.reserveLookupIds(limit);
        }
    }

    /** Creates a queue, or changes its properties. */
    record QueueDefined(QueueDefinition definition) implements Change {
        @Override
        public void encode(Encoder out) {
            definition.encode(out.putByte(10));
        }

        @Override
        public void applyTo(State state) {
            state.define(definition);
        }
    }

    record QueueDeleted(int queue) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(11).putInt(queue);
        }

        @Override
        public void applyTo(State state) {
            state.delete(queue);
        }
    }

    /** With an heir, the messages go to that empty queue in place of being destroyed. */
    record QueuePurged(int queue, List<Long> kept, int heir) implements Change {
        public static final int NO_HEIR = 0;

        @Override
        public void encode(Encoder out) {
            out.putByte(12)
                    .putInt(queue)
                    .putList(kept, (id, each) -> each.putLong(id))
                    .putInt(heir);
        }

        @Override
        public void applyTo(State state) {
            state.purge(queue, kept, heir);
        }
    }

    record Enqueued(int queue, Item item) implements Change {
        @Override
        public void encode(Encoder out) {
            item.encode(out.putByte(20).putInt(queue));
        }

        @Override
        public void applyTo(State state) {
            state.enqueue(queue, item);
        }
    }

    record Removed(int queue, long lookupId) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(21).putInt(queue).putLong(lookupId);
        }

        @Override
        public void applyTo(State state) {
            state.remove(queue, lookupId);
        }
    }

    record Moved(int queue, long lookupId, int target, int note) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(22).putInt(queue).putLong(lookupId).putInt(target).putInt(note);
        }

        @Override
        public void applyTo(State state) {
            state.move(queue, lookupId, target, note);
        }
    }

    record DeliveryCounted(int queue, long lookupId) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(23).putInt(queue).putLong(lookupId);
        }

        @Override
        public void applyTo(State state) {
            state.queue(queue).countDelivery(lookupId);
        }
    }

    /** Messages of that priority may be handed out up to this one. */
    record HorizonExtended(int queue, long lookupId) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(24).putInt(queue).putLong(lookupId);
        }

        @Override
        public void applyTo(State state) {
            state.queue(queue).extendHorizon(lookupId);
        }
    }

    /** Every delivery from the queue so far has been settled. */
    record HorizonsCleared(int queue) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(25).putInt(queue);
        }

        @Override
        public void applyTo(State state) {
            state.queue(queue).clearHorizons();
        }
    }

    /** Only a replicated queue manager logs this, so that a record dies at the same point on each replica. */
    record DiscardedReleased(int limit) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(28).putInt(limit);
        }

        @Override
        public void applyTo(State state) {
            state.releaseDiscarded(limit);
        }
    }

    record Noted(int number, Provenance note) implements Change {
        @Override
        public void encode(Encoder out) {
            note.encode(out.putByte(26).putInt(number));
        }

        @Override
        public void applyTo(State state) {
            state.notes().add(number, note);
        }
    }

    record NoteForgotten(int number) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(27).putInt(number);
        }

        @Override
        public void applyTo(State state) {
            state.notes().forget(number);
        }
    }

    record SessionOpened(long session, UUID id) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(30).putLong(session).putUuid(id);
        }

        @Override
        public void applyTo(State state) {
            state.openSession(new Outcomes(session, id));
        }
    }

    record SessionClosed(long session) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(31).putLong(session);
        }

        @Override
        public void applyTo(State state) {
            state.closeSession(session);
        }
    }

    /** Shares its log entry with whatever the command changed. */
    record Answered(long session, long command, long oldestUnanswered, Reply reply) implements Change {
        @Override
        public void encode(Encoder out) {
            reply.encode(out.putByte(32).putLong(session).putLong(command).putLong(oldestUnanswered));
        }

        @Override
        public void applyTo(State state) {
            state.session(session).record(command, oldestUnanswered, reply);
        }
    }

    record Marked(Marks.Key key, Mark mark) implements Change {
        @Override
        public void encode(Encoder out) {
            mark.encode(out.putByte(40).putLong(key.high()).putLong(key.low()));
        }

        @Override
        public void applyTo(State state) {
            state.marks().set(key, mark);
        }
    }

    record MarksAged(long nowMs) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(41).putLong(nowMs);
        }

        @Override
        public void applyTo(State state) {
            state.marks().age(nowMs);
        }
    }

    record BranchKept(Branch branch) implements Change {
        @Override
        public void encode(Encoder out) {
            branch.encode(out.putByte(42));
        }

        @Override
        public void applyTo(State state) {
            state.branches.put(branch.xid(), branch);
        }
    }

    record BranchEnded(String xid) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(43).putString(xid);
        }

        @Override
        public void applyTo(State state) {
            state.branches.remove(xid);
        }
    }

    record EntryPut(Entry entry) implements Change {
        @Override
        public void encode(Encoder out) {
            entry.encode(out.putByte(44));
        }

        @Override
        public void applyTo(State state) {
            state.entries.compute(entry.name(), (name, old) -> entry.value().length() == 0 ? null : entry);
        }
    }

    static Change decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 1 -> new Started(in.getUuid(), in.getString());
            case 2 -> new LookupIdsReserved(in.getLong());
            case 10 -> new QueueDefined(QueueDefinition.decode(in));
            case 11 -> new QueueDeleted(in.getInt());
            case 12 -> new QueuePurged(in.getInt(), in.getList(Decoder::getLong), in.getInt());
            case 20 -> new Enqueued(in.getInt(), Item.decode(in));
            case 21 -> new Removed(in.getInt(), in.getLong());
            case 22 -> new Moved(in.getInt(), in.getLong(), in.getInt(), in.getInt());
            case 23 -> new DeliveryCounted(in.getInt(), in.getLong());
            case 24 -> new HorizonExtended(in.getInt(), in.getLong());
            case 25 -> new HorizonsCleared(in.getInt());
            case 26 -> new Noted(in.getInt(), Provenance.decode(in));
            case 27 -> new NoteForgotten(in.getInt());
            case 28 -> new DiscardedReleased(in.getInt());
            case 30 -> new SessionOpened(in.getLong(), in.getUuid());
            case 31 -> new SessionClosed(in.getLong());
            case 32 -> new Answered(in.getLong(), in.getLong(), in.getLong(), Reply.decode(in));
            case 40 -> new Marked(new Marks.Key(in.getLong(), in.getLong()), Mark.decode(in));
            case 41 -> new MarksAged(in.getLong());
            case 42 -> new BranchKept(Branch.decode(in));
            case 43 -> new BranchEnded(in.getString());
            case 44 -> new EntryPut(Entry.decode(in));
            default ->
                type < TransferChange.FIRST_TYPE
                        ? EnterpriseChange.decode(type, in)
                        : type < AccessChange.FIRST_TYPE
                                ? TransferChange.decode(type, in)
                                : type < DirectoryChange.FIRST_TYPE
                                        ? AccessChange.decode(type, in)
                                        : DirectoryChange.decode(type, in);
        };
    }
}
