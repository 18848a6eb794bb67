package io.lanner.cluster;

import io.lanner.engine.link.Consensus;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.LeaderElection;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.server.RaftServerConfigKeys.Snapshot;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Ratis's settings. Its defaults suit a busy storage system, and this is a small log that seldom grows. */
final class Tuning {
    /** The most that one append carries, which is also the limit of one entry. */
    private static final int APPEND_BYTES = Consensus.AMENDMENT_BYTES + (4 << 10);

    /** Only whole segments are purged, so they have to be small. A larger entry still fits. */
    private static final int SEGMENT_BYTES = 64 << 10;

    private Tuning() {}

    static RaftProperties properties(Path directory, int snapshotEntries) {
        RaftProperties properties = new RaftProperties();
        RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));
        transport(properties);
        elections(properties);
        log(properties);
        snapshots(properties, snapshotEntries);
        return properties;
    }

    private static void transport(RaftProperties properties) {
        RaftConfigKeys.Rpc.setType(properties, new LinkRpcType());
        Log.Appender.setBufferByteLimit(properties, SizeInBytes.valueOf(APPEND_BYTES));
        // The limit in bytes leaves out the framing of each entry.
        Log.Appender.setBufferElementLimit(properties, 1024);
        Log.Appender.setSnapshotChunkSizeMax(properties, SizeInBytes.valueOf(256 << 10));
        // Requests are served one at a time, so Ratis need not put them in order on further threads.
        Log.setAppendEntriesComposeEnabled(properties, false);
    }

    private static void elections(RaftProperties properties) {
        Rpc.setTimeoutMin(properties, ms(1000));
        Rpc.setTimeoutMax(properties, ms(2000));
        // It asks before it raises the term, so an early bid does not unseat a leader.
        Rpc.setFirstElectionTimeoutMin(properties, ms(150));
        Rpc.setFirstElectionTimeoutMax(properties, ms(650));
        // How long a leader that has lost its majority stays out of elections, and the pause that unseats one.
        LeaderElection.setLeaderStepDownWaitTime(properties, ms(1500));
        // Otherwise Ratis closes for good when the machine has been suspended for a minute.
        RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(36_500, TimeUnit.DAYS));
    }

    private static void log(RaftProperties properties) {
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(SEGMENT_BYTES));
        Log.setPreallocatedSize(properties, SizeInBytes.valueOf(SEGMENT_BYTES));
        // It has to hold an entry with its length and checksum.
        Log.setWriteBufferSize(properties, SizeInBytes.valueOf(APPEND_BYTES + 8));
        Log.setQueueByteLimit(properties, SizeInBytes.valueOf(4 << 20));
        Log.setSegmentCacheNumMax(properties, 2);
        Log.setSegmentCacheSizeMax(properties, SizeInBytes.valueOf(4 << 20));
    }

    private static void snapshots(RaftProperties properties, int entries) {
        Snapshot.setAutoTriggerEnabled(properties, true);
        Snapshot.setAutoTriggerThreshold(properties, entries);
        Snapshot.setRetentionFileNum(properties, 2);
        // By then the engine may have stopped, and could give no copy.
        Snapshot.setTriggerWhenStopEnabled(properties, false);
        // An absent member must not make the log grow without end.
        Log.setPurgeUptoSnapshotIndex(properties, true);
        Log.setPurgeGap(properties, 1);
    }

    private static TimeDuration ms(long ms) {
        return TimeDuration.valueOf(ms, TimeUnit.MILLISECONDS);
    }
}
