package io.lanner.cluster;

import io.lanner.store.FileDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;

/** A Raft group's directory, as Ratis lays it out, and the tidying and syncing that Ratis leaves undone. */
final class RaftFiles {
    static final String SNAPSHOTS = "sm";

    private static final String LOG = "current";
    private static final String INCOMING = "tmp";
    private static final String DOOMED = ".left";
    private static final String GROUP = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private final Path parent;
    private final Path root;

    RaftFiles(Path parent, UUID group) {
        this.parent = parent.toAbsolutePath().normalize();
        this.root = this.parent.resolve(group.toString());
    }

    Path parent() {
        return parent;
    }

    Path root() {
        return root;
    }

    Path snapshots() {
        return root.resolve(SNAPSHOTS);
    }

    /** Ratis would start every group that it found. It does finish a directory that a crash left half formatted. */
    void prepare() throws IOException {
        Files.createDirectories(root);
        for (Path other : list(parent, GROUP + Pattern.quote(DOOMED))) {
            deleteTree(other);
        }
        for (Path other : list(parent, GROUP)) {
            if (!other.equals(root)) {
                destroy(other);
            }
        }
        // To install a snapshot Ratis moves the old ones aside, and a crash may have come before it moved the new in.
        for (Path aside : list(root, SNAPSHOTS + "\\.tmp.*")) {
            if (Files.exists(snapshots())) {
                deleteTree(aside);
            } else {
                Files.move(aside, snapshots());
            }
        }
        discardIncoming();
        for (Path open :
                Files.exists(root.resolve(LOG)) ? list(root.resolve(LOG), "log_inprogress_\\d+") : List.<Path>of()) {
            TornTail.cutOff(open);
        }
    }

    /** Makes the directories themselves durable. */
    void syncLayout() throws IOException {
        syncVote();
        FileDisk.syncDirectory(root);
        FileDisk.syncDirectory(parent);
    }

    /** Ratis records a vote by renaming a file. If a power cut undid that, it could vote twice in a term. */
    void syncVote() throws IOException {
        FileDisk.syncDirectory(root.resolve(LOG));
    }

    /** Ratis does not sync a snapshot that it has received, though it purges the log on the strength of it. */
    void syncIncoming() throws IOException {
        for (Path transfer : list(root.resolve(INCOMING), ".*")) {
            for (Path file : list(transfer, ".*")) {
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
            FileDisk.syncDirectory(transfer);
        }
    }

    /** Removes what is left of transfers that were broken off. */
    void discardIncoming() throws IOException {
        deleteTree(root.resolve(INCOMING));
    }

    /** The index at which the log begins, or 0 if it is empty. */
    long firstLogIndex() throws IOException {
        return segments().stream()
                .mapToLong(segment -> Long.parseLong(
                        segment.getPath().getFileName().toString().replaceAll("\\D+(\\d+).*", "$1")))
                .min()
                .orElse(0);
    }

    /** In the log's order. */
    List<LogSegmentPath> segments() throws IOException {
        return list(root.resolve(LOG), ".*").stream()
                .map(LogSegmentPath::matchLogSegment)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(LogSegmentPath::getStartEnd))
                .toList();
    }

    /** For a log that is not running. */
    long snapshotIndex() throws IOException {
        return list(snapshots(), SimpleStateMachineStorage.SNAPSHOT_REGEX.pattern()).stream()
                .mapToLong(file -> SimpleStateMachineStorage.getTermIndexFromSnapshotFile(file.toFile())
                        .getIndex())
                .max()
                .orElse(RaftLog.INVALID_LOG_INDEX);
    }

    void destroy() {
        try {
            destroy(root);
        } catch (IOException e) {
            // The next group to convene tries again, and reports it.
        }
    }

    /** Renamed first, so that a crash cannot leave part of a log under a group's name. */
    private static void destroy(Path group) throws IOException {
        Path doomed = group.resolveSibling(group.getFileName() + DOOMED);
        Files.move(group, doomed, StandardCopyOption.ATOMIC_MOVE);
        deleteTree(doomed);
    }

    static List<Path> list(Path directory, String namePattern) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> entry.getFileName().toString().matches(namePattern))
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
    }

    static void deleteTree(Path top) throws IOException {
        if (Files.exists(top)) {
            try (Stream<Path> tree = Files.walk(top)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            } catch (UncheckedIOException e) {
                throw new IOException(e);
            }
        }
    }
}
