package io.lanner.cluster;

import io.lanner.core.wire.Protocol;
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

/** Ratis's settings. */
final class Tuning {
    static final int SNAPSHOTS_KEPT = 2;

    /** A replica's largest entry is one frame's message, and the rest of its batch. */
    static final int REPLICAS_APPEND_BYTES = 2 * Protocol.FRAME_BYTES;

    private Tuning() {}

    /** For a small log that seldom grows. Only whole segments are purged, so they have to be small. A larger entry still fits. */
    static RaftProperties ofCouncil(Path directory, int snapshotEntries) {
        RaftProperties properties = common(directory, Consensus.AMENDMENT_BYTES + (4 << 10));
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(64 << 10));
        Log.setPreallocatedSize(properties, SizeInBytes.valueOf(64 << 10));
        Log.setQueueByteLimit(properties, SizeInBytes.valueOf(4 << 20));
        Log.setSegmentCacheNumMax(properties, 2);
        Log.setSegmentCacheSizeMax(properties, SizeInBytes.valueOf(4 << 20));
        Snapshot.setAutoTriggerEnabled(properties, true);
        Snapshot.setAutoTriggerThreshold(properties, snapshotEntries);
        Snapshot.setRetentionFileNum(properties, SNAPSHOTS_KEPT);
        // An absent member must not make the log grow without end.
        Log.setPurgeUptoSnapshotIndex(properties, true);
        return properties;
    }

    /** For a log that all messages pass through. {@link Retention} purges it. */
    static RaftProperties ofReplicas(Path directory) {
        RaftProperties properties = common(directory, REPLICAS_APPEND_BYTES);
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(8 << 20));
        Log.setPreallocatedSize(properties, SizeInBytes.valueOf(256 << 10));
        Log.setSegmentCacheNumMax(properties, 3);
        Log.setSegmentCacheSizeMax(properties, SizeInBytes.valueOf(32 << 20));
        // It would log each commit, in an entry with a sync of its own.
        Log.setLogMetadataEnabled(properties, false);
        Snapshot.setAutoTriggerEnabled(properties, false);
        // No entry is ever submitted twice.
        RaftServerConfigKeys.RetryCache.setExpiryTime(properties, ms(1000));
        return properties;
    }

    /** @param appendBytes the most that one append carries, which is also the limit of one entry */
    private static RaftProperties common(Path directory, int appendBytes) {
        RaftProperties properties = new RaftProperties();
        RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));
        transport(properties, appendBytes);
        elections(properties);
        // It has to hold an entry with its length and checksum.
        Log.setWriteBufferSize(properties, SizeInBytes.valueOf(appendBytes + 8));
        // By then the engine may have stopped, and could give no copy.
        Snapshot.setTriggerWhenStopEnabled(properties, false);
        Log.setPurgeGap(properties, 1);
        return properties;
    }

    private static void transport(RaftProperties properties, int appendBytes) {
        RaftConfigKeys.Rpc.setType(properties, new LinkRpcType());
        Log.Appender.setBufferByteLimit(properties, SizeInBytes.valueOf(appendBytes));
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

    private static TimeDuration ms(long ms) {
        return TimeDuration.valueOf(ms, TimeUnit.MILLISECONDS);
    }
}
