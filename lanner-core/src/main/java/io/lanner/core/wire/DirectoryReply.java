package io.lanner.core.wire;

import io.lanner.core.AccessList;
import io.lanner.core.QueueInfo;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.directory.SiteInfo;
import java.util.List;

/** What the directory answers. */
public sealed interface DirectoryReply extends Reply.Extension {
    record Status(DirectoryStatus status) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            DirectoryViews.put(status, out.putByte(30));
        }
    }

    record Queues(List<PublicQueueInfo> queues) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            out.putByte(31).putList(queues, DirectoryViews::put);
        }
    }

    record Sites(List<SiteInfo> sites) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            out.putByte(32).putList(sites, DirectoryViews::put);
        }
    }

    record Lists(List<DistributionListInfo> lists) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            out.putByte(33).putList(lists, DirectoryViews::put);
        }
    }

    record Route(RouteInfo route) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            DirectoryViews.put(route, out.putByte(34));
        }
    }

    /** Part of a backup. The next goes on from {@code to}. */
    record Page(long to, boolean last, Bytes page) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            out.putByte(35).putLong(to).putBoolean(last).putBytes(page);
        }
    }

    /** A queue that is to move, under its machine's name, with its list as the other machine has to write it. */
    record Particulars(QueueInfo queue, AccessList list) implements DirectoryReply {
        @Override
        public void encode(Encoder out) {
            encodeFields(out.putByte(36));
        }

        void encodeFields(Encoder out) {
            QueueViews.put(queue, out);
            AccessViews.put(list, out);
        }

        static Particulars decode(Decoder in) {
            return new Particulars(QueueViews.getQueue(in), AccessViews.getList(in));
        }
    }

    static Reply decode(int type, Decoder in) {
        return switch (type) {
            case 30 -> new Status(DirectoryViews.getStatus(in));
            case 31 -> new Queues(in.getList(DirectoryViews::getQueue));
            case 32 -> new Sites(in.getList(DirectoryViews::getSite));
            case 33 -> new Lists(in.getList(DirectoryViews::getList));
            case 34 -> new Route(DirectoryViews.getRoute(in));
            case 35 -> new Page(in.getLong(), in.getBoolean(), in.getBytes().copy());
            case 36 -> Particulars.decode(in);
            default -> throw Decoder.garbled("unknown reply " + type);
        };
    }
}
