package io.lanner.embedded;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.lanner.GatewayAccess;
import io.lanner.QueueManager;
import io.lanner.client.LocalDialer;
import io.lanner.core.ByteSizes;
import io.lanner.core.DataReport;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.repair.Survey;
import io.lanner.store.FileDisk;
import io.lanner.store.Geometry;
import io.lanner.store.PinnedFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Copies a queue manager's data while it runs, and puts such a copy back. A backup is laid out as a data directory. */
public final class Backup {
    /** What a restore has put back, and where it has left the data that was there. */
    public record Restored(DataReport content, Optional<Path> replaced) {}

    /** Beside the store, those that are there. */
    private static final List<String> OTHER_FILES =
            List.of(LocalDialer.TOKEN_FILE, "lanner.toml", "tls.crt", "tls.key", DataDirectory.LAST_PORT);

    /** Well above what a queue manager on the same disk needs to go on taking sends. */
    private static final long HEADROOM_BYTES = 128 << 20;

    private Backup() {}

    /**
     * Copies everything as it is at one moment soon after the call, but for express messages that are only in memory. Returns the bytes
     * copied, once they are on disk.
     *
     * @param manager as an administrator, of the queue manager in {@code directory}
     * @param target a new or empty directory
     * @param progress hears of bytes as they are copied
     */
    public static long take(QueueManager manager, Path directory, Path target, LongConsumer progress) {
        try (DataDirectory copy = DataDirectory.lockEmpty(refuseInside(target, directory))) {
            try {

                long bytes = copyPinned(manager, DataDirectory.storeOf(directory), copy.unfinished(), progress);
                copyOthers(directory, copy);
                copy.finish();
                return bytes;
            } finally {
                copy.dropUnfinished();
            }
        } catch (IOException | UncheckedIOException e) {
            throw Repair.failed("back up " + directory + " into " + target, e);
        }
    }

    private static Path refuseInside(Path backup, Path directory) throws IOException {
        if (DataDirectory.isReplacedIn(directory, backup)) {
            throw new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    backup + " lies among the files that a restore replaces; keep backups outside " + directory);
        }
        return backup;
    }

    private static long copyPinned(QueueManager manager, Path store, Path target, LongConsumer progress)
            throws IOException {
        long pin = GatewayAccess.call(manager, new OperatorRequest.PinFiles(), Reply.Count.class)
                .count();
        IOException failure = null;
        long bytes = 0;
        boolean held;
        try {
            if (Files.notExists(store.resolve(PinnedFiles.nameOf(pin)))
                    && !manager.status().replicas().isEmpty()) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER,
                        "this replica does not lead; run this on the leader, which lanner status names");
            }
            PinnedFiles files = PinnedFiles.decode(Files.readAllBytes(store.resolve(PinnedFiles.nameOf(pin))));
            bytes = copyAll(store, files.limits(), target, progress);
            try (FileOutputStream out =
                    new FileOutputStream(target.resolve(PinnedFiles.CHECKPOINT).toFile())) {
                out.write(files.checkpoint().toArray());
                out.getFD().sync();
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            held = GatewayAccess.call(manager, new OperatorRequest.UnpinFiles(pin), Reply.Count.class)
                            .count()
                    > 0;
        }
        if (!held) {
            throw new MessageQueueException(
                    ErrorCode.OPERATION_CANCELED,
                    "the queue manager took its files back, because it restarted or its disk is full; no backup was made, so take it again");
        } else if (failure != null) {
            throw failure;
        }
        return bytes;
    }

    /**
     * Makes the directory hold what the backup does, once every message of the copy has been checked. No queue manager may be running there.
     * Data that was there is moved into a directory inside it, and nothing is deleted.
     */
    public static Restored restore(Path backup, Path directory, LongConsumer progress) {
        try {
            if (!DataDirectory.exists(backup) || (Files.exists(directory) && Files.isSameFile(backup, directory))) {
                throw new MessageQueueException(
                        ErrorCode.DATA_DIRECTORY_UNUSABLE,
                        backup + " is no backup, or not a finished one; name what lanner data backup wrote");
            }
            refuseInside(backup, directory);
            // It may lie on a disk that cannot be written, and then nothing runs in it.
            try (DataDirectory source = Files.isWritable(backup) ? DataDirectory.lock(backup, false) : null;
                    DataDirectory data = DataDirectory.lockToFill(directory)) {
                return restore(backup, directory, data, progress);
            }
        } catch (IOException | UncheckedIOException e) {
            throw Repair.failed("restore " + backup + " into " + directory, e);
        }
    }

    private static Restored restore(Path backup, Path directory, DataDirectory data, LongConsumer progress)
            throws IOException {
        Path store = DataDirectory.storeOf(backup);
        DataReport content;
        boolean whole = false;
        try {
            Map<String, Long> files = new LinkedHashMap<>();
            new FileDisk(store).list().forEach(name -> files.put(name, Long.MAX_VALUE));
            copyAll(store, files, data.unfinished(), progress);
            try (Survey survey = new Survey(new FileDisk(data.unfinished()), Geometry.STANDARD, bytes -> {})) {
                content = survey.check();
            }
            if (!content.isWhole()) {
                throw new MessageQueueException(
                        ErrorCode.DATA_DIRECTORY_UNUSABLE,
                        backup
                                + " is damaged, and nothing was restored; use another backup, or see what is whole with: lanner data check --data "
                                + backup);
            }
            whole = true;
        } finally {
            if (!whole) {
                data.dropUnfinished();
            }
        }
        Optional<Path> replaced = setAside(backup, directory);
        copyOthers(backup, data);
        data.finish();
        return new Restored(content, replaced);
    }

    /** The store goes first, since from then on the directory cannot be served until the restore has ended. */
    private static Optional<Path> setAside(Path backup, Path directory) throws IOException {
        List<Path> old = Stream.concat(
                        Stream.of(
                                DataDirectory.storeOf(directory),
                                // Raft's log must never go back in time, and means nothing beside another store.
                                directory.resolve(DataDirectory.COUNCIL),
                                directory.resolve(DataDirectory.REPLICA),
                                directory.resolve(LocalDialer.REPLICAS_FILE),
                                directory.resolve(LocalDialer.TOKEN_FILE)),
                        OTHER_FILES.stream()
                                .filter(name -> Files.exists(backup.resolve(name)))
                                .map(directory::resolve))
                .distinct()
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (old.isEmpty()) {
            return Optional.empty();
        }
        Path aside = Files.createTempDirectory(directory, "replaced-" + LocalDate.now(ZoneOffset.UTC) + "-");
        OwnerOnly.restrict(aside);
        for (Path path : old) {
            Files.move(path, aside.resolve(path.getFileName()), StandardCopyOption.ATOMIC_MOVE);
        }
        FileDisk.syncDirectory(aside);
        return Optional.of(aside);
    }

    private static void copyOthers(Path directory, DataDirectory copy) throws IOException {
        for (String name : OTHER_FILES) {
            if (Files.exists(directory.resolve(name))) {
                copy.write(name, Files.readAllBytes(directory.resolve(name)));
            }
        }
    }

    /** Each file is synced while the next is copied. */
    private static long copyAll(Path from, Map<String, Long> limits, Path to, LongConsumer progress)
            throws IOException {
        long total = 0;
        for (Map.Entry<String, Long> file : limits.entrySet()) {
            total += Math.min(file.getValue(), Files.size(from.resolve(file.getKey())));
        }
        long free = Files.getFileStore(to).getUsableSpace();
        if (free < total + HEADROOM_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.DISK_FULL,
                    "the copy needs " + ByteSizes.format(total + HEADROOM_BYTES) + " and the disk of " + to.getParent()
                            + " has " + ByteSizes.format(free) + " free; make room, or name another disk");
        }
        CompletableFuture<Void> synced = CompletableFuture.completedFuture(null);
        for (Map.Entry<String, Long> file : limits.entrySet()) {
            Path copy = to.resolve(file.getKey());
            progress.accept(copy(from.resolve(file.getKey()), file.getValue(), copy));
            await(synced);
            synced = CompletableFuture.runAsync(() -> sync(copy));
        }
        await(synced);
        return total;
    }

    private static long copy(Path from, long limit, Path to) throws IOException {
        try (FileChannel in = FileChannel.open(from, READ, LinkOption.NOFOLLOW_LINKS);
                FileChannel out = FileChannel.open(to, WRITE, CREATE_NEW)) {
            long copied = 0;
            for (long more = 1; more > 0 && copied < limit; copied += more) {
                more = in.transferTo(copied, limit - copied, out);
            }
            return copied;
        }
    }

    private static void sync(Path file) {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.force(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void await(CompletableFuture<Void> sync) throws IOException {
        try {
            sync.join();
        } catch (CompletionException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        }
    }
}
