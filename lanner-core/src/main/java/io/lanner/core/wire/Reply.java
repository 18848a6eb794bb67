package io.lanner.core.wire;

import io.lanner.core.AccessList;
import io.lanner.core.ErrorCode;
import io.lanner.core.GroupInfo;
import io.lanner.core.MachineInfo;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageQueueException;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.QueueInfo;
import io.lanner.core.TokenInfo;
import io.lanner.core.UserInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What the queue manager answers. A decoded reply shares no memory with its frame.
 *
 * <pre>
 * length (4)   the request's number (8)   type (1)   fields
 * </pre>
 */
public sealed interface Reply {
    Done DONE = new Done();

    void encode(Encoder out);

    /** One of a family that has a file of its own. */
    non-sealed interface Extension extends Reply {}

    /** A reply in its frame. */
    record Frame(long number, Reply reply) {
        /** The number of a {@link Failed} that says why the queue manager is closing the connection. */
        public static final long CLOSING = 0;

        /** The number of a {@link Done} that answers nothing. With it a replicated queue manager shows that it is alive. */
        public static final long PULSE = -1;

        public void encode(Encoder out) {
            int mark = out.beginLength();
            reply.encode(out.putLong(number));
            out.endLength(mark);
        }

        public static Frame decode(Bytes frame) {
            Decoder in = new Decoder(frame);
            Frame decoded = new Frame(in.getLong(), Reply.decode(in));
            in.expectEnd();
            return decoded;
        }
    }

    record Done() implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(1);
        }
    }

    /** Nothing was done, unless the code says that this is unknown. */
    record Failed(ErrorCode code, String message) implements Reply {
        public static Failed of(MessageQueueException e) {
            return new Failed(e.code(), e.getMessage());
        }

        public MessageQueueException toException() {
            return code == ErrorCode.DIRECTORY_UNDECIDED
                    ? new MessageQueueException(code, MessageQueueException.Outcome.UNKNOWN, message, null)
                    : new MessageQueueException(code, message);
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(2).putInt(code.number()).putString(message);
        }
    }

    /** Has the salt and iterations of the user's {@link Verifier}, or of a decoy. */
    record Challenge(Bytes nonce, int port, Bytes salt, int iterations) implements Reply {
        @Override
        public void encode(Encoder out) {
            Protocol.putVersion(out.putByte(3));
            out.putBytes(nonce).putInt(port).putBytes(salt).putInt(iterations);
        }
    }

    /**
     * Answers a login.
     *
     * @param remembered false if it asked to resume and is no longer known; the client then has to open a new one
     * @param run changes when the queue manager restarts
     * @param user whom the credential stands for
     * @param signature the queue manager's own proof, if the client gave one
     * @param replicas where each of them takes clients; empty unless it is replicated
     */
    record Welcome(boolean remembered, long run, String user, Bytes signature, List<String> replicas) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(4).putBoolean(remembered).putLong(run).putString(user).putBytes(signature);
            out.putStrings(replicas);
        }
    }

    /**
     * What a replica that does not lead answers to a hello.
     *
     * @param leader empty if it knows of none
     * @param reason why it knows of none
     */
    record Elsewhere(String leader, List<String> replicas, String reason) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(21).putString(leader).putStrings(replicas).putString(reason);
        }
    }

    record Count(long count) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(5).putLong(count);
        }
    }

    /** Where a key stands. As the answer to a commit, it says that the commit was skipped. */
    record Marked(Mark mark) implements Reply {
        @Override
        public void encode(Encoder out) {
            mark.encode(out.putByte(6));
        }
    }

    record Queues(List<QueueInfo> queues) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(7).putList(queues, QueueViews::put);
        }
    }

    record Status(ManagerStatus status) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(8).putString(status.name()).putUuid(status.id());
            out.putLong(status.startTime().toEpochMilli()).putInt(status.connections());
            out.putInt(status.queues()).putLong(status.messages()).putLong(status.bytes());
            out.putLong(status.diskBytes()).putLong(status.freeBytes()).putBoolean(status.diskFull());
            out.putLong(status.outgoing()).putInt(status.stuckQueues()).putLong(status.deadLetters());
            out.putList(status.replicas(), Views::put);
        }

        static Status read(Decoder in) {
            return new Status(new ManagerStatus(
                    in.getString(),
                    in.getUuid(),
                    Instant.ofEpochMilli(in.getLong()),
                    in.getInt(),
                    in.getInt(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getBoolean(),
                    in.getLong(),
                    in.getInt(),
                    in.getLong(),
                    in.getList(Views::getReplica)));
        }
    }

    record Messages(int queue, boolean transactional, List<Delivery> deliveries) implements Reply {
        /** Writes all but the deliveries. */
        public static void encodeHead(Encoder out, int queue, boolean transactional, int count) {
            out.putByte(9).putInt(queue).putBoolean(transactional).putInt(count);
        }

        @Override
        public void encode(Encoder out) {
            encodeHead(out, queue, transactional, deliveries.size());
            Provenance previous = null;
            for (Delivery each : deliveries) {
                each.encodeHead(out, previous);
                out.putBytes(each.message());
                previous = each.provenance();
            }
        }

        static Messages read(Decoder in) {
            int queue = in.getInt();
            boolean transactional = in.getBoolean();
            int count = in.getCount(2 * Long.BYTES);
            List<Delivery> deliveries = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                deliveries.add(Delivery.decode(
                        in, i == 0 ? null : deliveries.get(i - 1).provenance()));
            }
            return new Messages(queue, transactional, deliveries);
        }
    }

    record BodyPart(Bytes part) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(10).putBytes(part);
        }
    }

    record Text(String text) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(11).putString(text);
        }
    }

    record Machines(List<MachineInfo> machines) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(12).putList(machines, Views::put);
        }
    }

    record Outgoing(List<OutgoingInfo> queues) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(13).putList(queues, Views::put);
        }
    }

    record Prepared(List<PreparedTransaction> transactions) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(14).putList(transactions, Views::put);
        }
    }

    record Entries(List<Entry> entries) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(15).putList(entries, Entry::encode);
        }
    }

    record Permissions(AccessList list) implements Reply {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(list, out.putByte(16));
        }
    }

    record Users(List<UserInfo> users) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(17).putList(users, AccessViews::put);
        }
    }

    record Groups(List<GroupInfo> members) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(18)
                    .putList(members, (row, each) -> each.putString(row.group()).putString(row.member()));
        }
    }

    record Tokens(List<TokenInfo> tokens) implements Reply {
        @Override
        public void encode(Encoder out) {
            out.putByte(19).putList(tokens, AccessViews::put);
        }
    }

    static Reply decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 1 -> DONE;
            case 2 -> new Failed(ErrorCode.of(in.getInt()), in.getString());
            case 3 -> {
                Protocol.checkVersion(in);
                yield new Challenge(
                        in.getBytes().copy(), in.getInt(), in.getBytes().copy(), in.getInt());
            }
            case 4 ->
                new Welcome(
                        in.getBoolean(),
                        in.getLong(),
                        in.getString(),
                        in.getBytes().copy(),
                        in.getList(Decoder::getString));
            case 5 -> new Count(in.getLong());
            case 6 -> new Marked(Mark.decode(in));
            case 7 -> new Queues(in.getList(QueueViews::getQueue));
            case 8 -> Status.read(in);
            case 9 -> Messages.read(in);
            case 10 -> new BodyPart(in.getBytes().copy());
            case 11 -> new Text(in.getString());
            case 12 -> new Machines(in.getList(Views::getMachine));
            case 13 -> new Outgoing(in.getList(Views::getOutgoing));
            case 14 -> new Prepared(in.getList(Views::getPrepared));
            case 15 -> new Entries(in.getList(Entry::decode));
            case 16 -> new Permissions(AccessViews.getList(in));
            case 17 -> new Users(in.getList(AccessViews::getUser));
            case 18 -> new Groups(in.getList(each -> new GroupInfo(each.getString(), each.getString())));
            case 19 -> new Tokens(in.getList(AccessViews::getToken));
            case 21 -> new Elsewhere(in.getString(), in.getList(Decoder::getString), in.getString());
            case MeasuresReply.TYPE -> MeasuresReply.decode(in);
            default -> DirectoryReply.decode(type, in);
        };
    }
}
