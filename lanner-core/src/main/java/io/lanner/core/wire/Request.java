package io.lanner.core.wire;

import io.lanner.core.QueueOptions;
import java.util.List;
import java.util.UUID;

/**
 * What a client asks. Requests are carried out in the order sent; their replies may come in any order.
 *
 * <pre>
 * length (4)   number (8)   oldest unanswered command (8)   type (1)   fields
 * </pre>
 */
public sealed interface Request {
    void encode(Encoder out);

    /** Changes stored state. Its outcome is kept under its number, so repeating it gives the same reply. */
    sealed interface Command extends Request {}

    /** One of a family that has a file of its own. */
    non-sealed interface Extension extends Request {}

    /** The same for commands. */
    non-sealed interface CommandExtension extends Command {}

    /** Concerns only this connection, and has no reply. */
    sealed interface Notice extends Request {}

    /**
     * A request in its frame.
     *
     * @param number rises through a session, and comes back in the reply
     * @param oldestUnanswered the client will not repeat a command with a lower number
     */
    record Frame(long number, long oldestUnanswered, Request request) {
        public void encode(Encoder out) {
            int mark = out.beginLength();
            request.encode(out.putLong(number).putLong(oldestUnanswered));
            out.endLength(mark);
        }

        /** The result holds views of {@code frame}. */
        public static Frame decode(Bytes frame) {
            Decoder in = new Decoder(frame);
            Frame decoded = new Frame(in.getLong(), in.getLong(), Request.decode(in));
            in.expectEnd();
            return decoded;
        }
    }

    /** Opens a connection. Answered by {@link Reply.Challenge}. */
    record Hello(String user, Bytes nonce) implements Request {
        @Override
        public void encode(Encoder out) {
            Protocol.putVersion(out.putByte(1));
            out.putString(user).putBytes(nonce);
        }
    }

    /**
     * Answers the challenge. Answered by {@link Reply.Welcome}.
     *
     * @param proof as {@link Verifier} makes it; or inside TLS, the secret itself
     * @param attempt rises with each connection of a session, so that a delayed one cannot displace its successor
     * @param resume whether the session has been welcomed before
     */
    record Login(Bytes proof, UUID session, long attempt, boolean resume) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putBytes(proof);
            out.putUuid(session).putLong(attempt).putBoolean(resume);
        }
    }

    /** Ends the session, so that the queue manager can forget it. */
    record Goodbye() implements Notice {
        @Override
        public void encode(Encoder out) {
            out.putByte(3);
        }
    }

    /** With {@code orExisting}, a queue that is already there and fits the options is no error. */
    record CreateQueue(String path, QueueOptions options, boolean orExisting) implements Command {
        @Override
        public void encode(Encoder out) {
            QueueViews.put(options, out.putByte(10).putString(path));
            out.putBoolean(orExisting);
        }
    }

    record UpdateQueue(String path, QueueOptions options) implements Command {
        @Override
        public void encode(Encoder out) {
            QueueViews.put(options, out.putByte(11).putString(path));
        }
    }

    record DeleteQueue(String path) implements Command {
        @Override
        public void encode(Encoder out) {
            out.putByte(12).putString(path);
        }
    }

    /** Answered by {@link Reply.Count}. */
    record PurgeQueue(String path) implements Command {
        @Override
        public void encode(Encoder out) {
            out.putByte(13).putString(path);
        }
    }

    /** Answered by {@link Reply.Count}. */
    record PurgeOutgoing(String path) implements Command {
        @Override
        public void encode(Encoder out) {
            out.putByte(18).putString(path);
        }
    }

    /** Answered by {@link Reply.Queues} with one queue. */
    record DescribeQueue(String path) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(14).putString(path);
        }
    }

    /** Asks for the page of queues whose paths sort after {@code after}. An empty page is the end. */
    record ListQueues(String machine, String after) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(15).putString(machine).putString(after);
        }
    }

    record GetStatus() implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(16);
        }
    }

    /** Answered by {@link Reply.Marked}. */
    record GetMark(String path, String key) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(17).putString(path).putString(key);
        }
    }

    /**
     * Asks for messages. Answered by {@link Reply.Messages}, which is empty after the timeout.
     *
     * @param max the client's credit: it is sent no more than it asked for
     * @param timeoutMs {@link Long#MAX_VALUE} waits for ever
     * @param claim that of an {@link Exclusive}, which this takes up again if it was lost; or 0
     */
    record Read(String path, Mode mode, Selector selector, int max, long timeoutMs, long claim) implements Request {
        /** Whether the messages are locked. */
        public enum Mode {
            RECEIVE(0),
            PEEK(1),
            /** Locks them, and is answered together with the commit that it follows. */
            RECEIVE_NEXT(2);

            private final int code;

            Mode(int code) {
                this.code = code;
            }

            public boolean locks() {
                return this != PEEK;
            }

            static Mode of(int code) {
                return switch (code) {
                    case 0 -> RECEIVE;
                    case 1 -> PEEK;
                    case 2 -> RECEIVE_NEXT;
                    default -> throw Decoder.garbled("unknown way of reading " + code);
                };
            }
        }

        public Read with(String path, int max, long timeoutMs) {
            return new Read(path, mode, selector, max, timeoutMs, claim);
        }

        @Override
        public void encode(Encoder out) {
            selector.encode(out.putByte(20).putString(path).putByte(mode.code));
            out.putInt(max).putLong(timeoutMs).putLong(claim);
        }
    }

    /** Takes or gives up the sole right to receive from a queue, under a random number that is not 0. */
    record Exclusive(String path, long claim, boolean held) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(25).putString(path).putLong(claim).putBoolean(held);
        }
    }

    /** Ends a waiting {@link Read} as if it had timed out. */
    record Cancel(long number) implements Notice {
        @Override
        public void encode(Encoder out) {
            out.putByte(21).putLong(number);
        }
    }

    /** Asks for one part of a large body. Answered by {@link Reply.BodyPart}. */
    record ReadBody(int queue, long lookupId, int part) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(22).putInt(queue).putLong(lookupId).putInt(part);
        }
    }

    /** Sends the next part of a large body. The last is on disk before any later request is carried out. */
    record Upload(long upload, Bytes part, boolean last) implements Notice {
        @Override
        public void encode(Encoder out) {
            out.putByte(23).putLong(upload).putBytes(part).putBoolean(last);
        }
    }

    /** Comes before the first part of a body that has to be encrypted for that queue. */
    record SealUpload(long upload, String path) implements Notice {
        @Override
        public void encode(Encoder out) {
            out.putByte(26).putLong(upload).putString(path);
        }
    }

    record CancelUpload(long upload) implements Notice {
        @Override
        public void encode(Encoder out) {
            out.putByte(24).putLong(upload);
        }
    }

    /** Sends operations ahead of a commit that they would not fit in. A refusal is reported at the commit. */
    record Stage(long transaction, List<Operation> operations) implements Notice {
        @Override
        public void encode(Encoder out) {
            Operation.encodeAll(out.putByte(30).putLong(transaction), operations);
        }
    }

    /**
     * Carries out the staged operations and these, all or none. A plain send is a commit of one operation.
     *
     * @param staged how many were staged, so that a commit repeated on a new connection cannot apply a part
     * @param together whether its messages are to appear together on other machines too
     */
    record Commit(long transaction, int staged, boolean together, List<Operation> operations) implements Command {
        /** Of operations that were not staged, and stand each for itself. */
        public Commit(List<Operation> operations) {
            this(0, 0, false, operations);
        }

        @Override
        public void encode(Encoder out) {
            encodeFields(out.putByte(31));
        }

        private void encodeFields(Encoder out) {
            Operation.encodeAll(out.putLong(transaction).putInt(staged).putBoolean(together), operations);
        }

        private static Commit decode(Decoder in) {
            return new Commit(in.getLong(), in.getInt(), in.getBoolean(), Operation.decodeAll(in));
        }
    }

    /** Checks a commit and keeps it on disk under its Xid, so that it can no longer fail, until a {@link Decide}. */
    record Prepare(String xid, Commit commit) implements Command {
        @Override
        public void encode(Encoder out) {
            commit.encodeFields(out.putByte(34).putString(xid));
        }
    }

    /** Ends a prepared transaction. If an administrator has done so, it is answered by {@link Reply.Text} with how. */
    record Decide(String xid, Decision decision) implements Command {
        /** The two that are forced are an administrator's. */
        public enum Decision {
            COMMIT,
            ROLLBACK,
            FORCE_COMMIT,
            FORCE_ROLLBACK,
            FORGET;

            public boolean isForced() {
                return this == FORCE_COMMIT || this == FORCE_ROLLBACK;
            }
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(35).putString(xid).putString(decision.name());
        }
    }

    /** Answered by {@link Reply.Prepared}, paged like {@link ListQueues}. */
    record ListPrepared(String after) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(36).putString(after);
        }
    }

    /** Answered by {@link Reply.Entries}, paged like {@link ListQueues}. */
    record ListEntries(String prefix, String after) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(37).putString(prefix).putString(after);
        }
    }

    /** Answered when the entries under the prefix no longer have that sum of versions. A connection's next one ends it. */
    record AwaitEntries(String prefix, long sum) implements Request {
        @Override
        public void encode(Encoder out) {
            out.putByte(38).putString(prefix).putLong(sum);
        }
    }

    /** Removes those of the messages that are still there, with the next sync. Nobody waits for it. */
    record Acknowledge(List<Operation> removals) implements Command {
        @Override
        public void encode(Encoder out) {
            Operation.encodeAll(out.putByte(32), removals);
        }
    }

    /**
     * Drops what was staged, and unlocks the messages that it, and these operations, would have removed.
     *
     * @param seen whether the application saw them, so that this counts as a delivery
     */
    record Abort(long transaction, List<Operation> removals, boolean seen) implements Request {
        @Override
        public void encode(Encoder out) {
            Operation.encodeAll(out.putByte(33).putLong(transaction), removals);
            out.putBoolean(seen);
        }
    }

    private static Request decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 1 -> {
                Protocol.checkVersion(in);
                yield new Hello(in.getString(), in.getBytes().copy());
            }
            case 2 -> new Login(in.getBytes(), in.getUuid(), in.getLong(), in.getBoolean());
            case 3 -> new Goodbye();
            case 4 -> new OperatorRequest.Measure(in.getString());
            case 5 -> new OperatorRequest.PinFiles();
            case 6 -> new OperatorRequest.UnpinFiles(in.getLong());
            case 7 -> new OperatorRequest.GiveWay(in.getString());
            case 10 -> new CreateQueue(in.getString(), QueueViews.getOptions(in), in.getBoolean());
            case 11 -> new UpdateQueue(in.getString(), QueueViews.getOptions(in));
            case 12 -> new DeleteQueue(in.getString());
            case 13 -> new PurgeQueue(in.getString());
            case 14 -> new DescribeQueue(in.getString());
            case 15 -> new ListQueues(in.getString(), in.getString());
            case 16 -> new GetStatus();
            case 17 -> new GetMark(in.getString(), in.getString());
            case 18 -> new PurgeOutgoing(in.getString());
            case 20 ->
                new Read(
                        in.getString(),
                        Read.Mode.of(in.getByte()),
                        Selector.decode(in),
                        in.getInt(),
                        in.getLong(),
                        in.getLong());
            case 21 -> new Cancel(in.getLong());
            case 22 -> new ReadBody(in.getInt(), in.getLong(), in.getInt());
            case 23 -> new Upload(in.getLong(), in.getBytes(), in.getBoolean());
            case 24 -> new CancelUpload(in.getLong());
            case 25 -> new Exclusive(in.getString(), in.getLong(), in.getBoolean());
            case 26 -> new SealUpload(in.getLong(), in.getString());
            case 30 -> new Stage(in.getLong(), Operation.decodeAll(in));
            case 31 -> Commit.decode(in);
            case 32 -> new Acknowledge(Operation.decodeAll(in));
            case 33 -> new Abort(in.getLong(), Operation.decodeAll(in), in.getBoolean());
            case 34 -> new Prepare(in.getString(), Commit.decode(in));
            case 35 -> new Decide(in.getString(), in.getEnum(Decide.Decision.class));
            case 36 -> new ListPrepared(in.getString());
            case 37 -> new ListEntries(in.getString(), in.getString());
            case 38 -> new AwaitEntries(in.getString(), in.getLong());
            default ->
                type < AccessRequest.FIRST_TYPE
                        ? EnterpriseRequest.decode(type, in)
                        : type < DirectoryRequest.FIRST_TYPE
                                ? AccessRequest.decode(type, in)
                                : DirectoryRequest.decode(type, in);
        };
    }
}
