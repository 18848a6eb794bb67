package io.lanner.core.wire;

import io.lanner.core.Measures;
import java.time.Instant;

/** Answers {@link OperatorRequest.Measure}. */
public record MeasuresReply(Measures measures) implements Reply.Extension {
    static final int TYPE = 20;

    @Override
    public void encode(Encoder out) {
        out.putByte(TYPE).putLong(measures.time().toEpochMilli()).putLong(measures.waiting());
        out.putLong(measures.arrived()).putLong(measures.received()).putLong(measures.deadLettered());
        out.putList(
                measures.syncs().buckets(),
                (bucket, each) -> each.putLong(bucket.limitNs()).putLong(bucket.count()));
        out.putLong(measures.syncs().count()).putLong(measures.syncs().totalNs());
        Measures.Disk disk = measures.disk();
        out.putLong(disk.queues())
                .putLong(disk.journals())
                .putLong(disk.deadLetters())
                .putLong(disk.outgoing());
        out.putLong(disk.indexes()).putLong(disk.reserve()).putLong(disk.unreclaimed());
        out.putList(measures.queues(), MeasuresReply::put);
        out.putInt(measures.omittedQueues());
    }

    private static void put(Measures.OfQueue queue, Encoder out) {
        out.putString(queue.path())
                .putBoolean(queue.outgoing())
                .putLong(queue.count())
                .putLong(queue.bytes());
        out.putLong(queue.locked())
                .putLong(queue.oldestAgeMs())
                .putLong(queue.entered())
                .putLong(queue.received());
    }

    static MeasuresReply decode(Decoder in) {
        return new MeasuresReply(new Measures(
                Instant.ofEpochMilli(in.getLong()),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                new Measures.Syncs(
                        in.getList(each -> new Measures.Bucket(each.getLong(), each.getLong())),
                        in.getLong(),
                        in.getLong()),
                new Measures.Disk(
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong()),
                in.getList(MeasuresReply::getQueue),
                in.getInt()));
    }

    private static Measures.OfQueue getQueue(Decoder in) {
        return new Measures.OfQueue(
                in.getString(),
                in.getBoolean(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong());
    }
}
