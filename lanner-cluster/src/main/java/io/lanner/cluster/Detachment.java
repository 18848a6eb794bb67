package io.lanner.cluster;

import io.lanner.core.MessageQueueException;
import io.lanner.embedded.ReplicaDirectory;
import io.lanner.engine.Engine;
import io.lanner.store.DamageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.util.SizeInBytes;

/** Makes a stopped replica a lone queue manager, with all that its log holds. */
public final class Detachment {
    private Detachment() {}

    /** The entries that it cannot know to be agreed count too: any of them may have been acknowledged. */
    public static void detach(Path path) {
        if (!Files.isDirectory(path.resolve("replica"))) {
            throw ReplicaFiles.unusable(path + " is no replica's directory; name the right one with --data");
        }
        try (ReplicaDirectory directory = ReplicaDirectory.lock(path)) {
            ReplicaFiles files = new ReplicaFiles(directory);
            Optional<Charter> charter = files.charter();
            if (charter.isPresent()) {
                applyLog(files, charter.get());
            }
            files.dissolve();
        } catch (IOException | UncheckedIOException | DamageException e) {
            throw Engine.explain(e, path.toString());
        }
    }

    private static void applyLog(ReplicaFiles files, Charter charter) throws IOException {
        if (!files.hasStore()) {
            throw incomplete(files);
        }
        RaftFiles log = files.log(charter);
        log.prepare();
        try (Follower follower = Follower.open(files.store(), charter, index -> {})) {
            if (follower.place().index() < log.snapshotIndex()) {
                throw incomplete(files);
            }
            files.beginDissolving();
            for (LogSegmentPath segment : log.segments()) {
                LogSegment.readSegmentFile(
                        segment.getPath().toFile(),
                        segment.getStartEnd(),
                        SizeInBytes.valueOf(Tuning.REPLICAS_APPEND_BYTES),
                        CorruptionPolicy.EXCEPTION,
                        null,
                        entry -> apply(entry, follower, files));
            }
            follower.endRun();
            follower.settleAndClose();
        }
    }

    private static void apply(LogEntryProto entry, Follower follower, ReplicaFiles files) {
        try {
            if (entry.getIndex() > follower.place().index() + 1) {
                throw incomplete(files);
            } else if (entry.getIndex() > follower.place().index()) {
                follower.apply(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static MessageQueueException incomplete(ReplicaFiles files) {
        return ReplicaFiles.unusable(files.path()
                + " was still copying, and lacks part of the data; detach another replica, or restore a backup");
    }
}
