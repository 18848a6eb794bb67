package io.lanner.core.wire;

import io.lanner.core.directory.QueueCriteria;
import java.util.UUID;

/** What is asked of the directory. None keeps an outcome, so a repeat may be told that what it asks has been done. */
public sealed interface DirectoryRequest extends Request.Extension {
    int FIRST_TYPE = 80;

    /** Answered by {@link DirectoryReply.Status}. */
    record GetStatus() implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(80);
        }
    }

    /** Answered by {@link DirectoryReply.Queues}, in pages by id. The first comes after all zeros, and an empty one is the end. */
    record FindQueues(QueueCriteria criteria, UUID after) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            DirectoryViews.put(criteria, out.putByte(81));
            out.putUuid(after);
        }
    }

    /** Answered by {@link DirectoryReply.Sites}, paged like {@link Request.ListQueues}. */
    record ListSites(String after) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(82).putString(after);
        }
    }

    /** Answered by {@link DirectoryReply.Lists}, paged like {@link Request.ListQueues}. */
    record ListLists(String after) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(83).putString(after);
        }
    }

    /** Answered by {@link DirectoryReply.Route}. */
    record ShowRoute(String machine) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(84).putString(machine);
        }
    }

    /** Answered by {@link DirectoryReply.Page}. The first goes on from 0. */
    record Backup(long from) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(85).putLong(from);
        }
    }

    /** Gives this machine a backup's next page, and with it the enterprise's key. */
    record Restore(Bytes page) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(86).putBytes(page);
        }
    }

    /** Makes this machine the only controller, without asking the others. */
    record Recover() implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(87);
        }
    }

    /** Answered by {@link Reply.Text}, with the address as the queue's machine is named in it now. */
    record Locate(String path) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(88).putString(path);
        }
    }

    /** Ends the session. Once it is done, the connection leads to that member, and starts with a new hello. */
    record PatchThrough(String machine) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(89).putString(machine);
        }
    }

    /** For a public queue's machine. Answered by {@link DirectoryReply.Particulars}, if the queue could move there. */
    record PlanMove(String path, String machine) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(90).putString(path).putString(machine);
        }
    }

    /** For the machine that it moves to, which makes the queue and believes the other about its messages. */
    record ExpectQueue(DirectoryReply.Particulars queue) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            queue.encodeFields(out.putByte(91));
        }
    }

    /** Starts the move, which then goes on by itself. */
    record HandOver(String path, String machine) implements DirectoryRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(92).putString(path).putString(machine);
        }
    }

    static Request decode(int type, Decoder in) {
        return switch (type) {
            case 80 -> new GetStatus();
            case 81 -> new FindQueues(DirectoryViews.getCriteria(in), in.getUuid());
            case 82 -> new ListSites(in.getString());
            case 83 -> new ListLists(in.getString());
            case 84 -> new ShowRoute(in.getString());
            case 85 -> new Backup(in.getLong());
            case 86 -> new Restore(in.getBytes().copy());
            case 87 -> new Recover();
            case 88 -> new Locate(in.getString());
            case 89 -> new PatchThrough(in.getString());
            case 90 -> new PlanMove(in.getString(), in.getString());
            case 91 -> new ExpectQueue(DirectoryReply.Particulars.decode(in));
            case 92 -> new HandOver(in.getString(), in.getString());
            default -> Amendment.decode(type, in);
        };
    }
}
