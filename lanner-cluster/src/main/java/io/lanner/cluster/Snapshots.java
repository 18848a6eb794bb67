package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.store.FileDisk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Consumer;
import org.apache.ratis.io.MD5Hash;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.util.MD5FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Snapshot files: the agreed version, the number of pages, and each page after its length. The digests are computed here
 * because Ratis maps a file to do it, after which Windows cannot delete it.
 */
final class Snapshots extends SimpleStateMachineStorage {
    private final Path directory;

    Snapshots(Path directory) {
        this.directory = directory;
    }

    /** Looks on the disk. Ratis would take a snapshot whose digest it cannot read for none at all. */
    @Nullable
    SingleFileSnapshotInfo findLatest() throws IOException {
        if (RaftFiles.list(directory, SNAPSHOT_REGEX.pattern()).isEmpty()) {
            return null;
        }
        SingleFileSnapshotInfo latest = loadLatestSnapshot();
        if (latest == null) {
            throw new IOException("The digest of a snapshot is damaged");
        }
        return latest;
    }

    void write(TermIndex last, long version, List<Bytes> pages) throws IOException {
        Path unfinished = directory.resolve("unfinished");
        Path file = getSnapshotFile(last.getTerm(), last.getIndex()).toPath();
        try {
            MD5Hash digest = writeAndSync(unfinished, version, pages);
            // The digest comes first, so that no snapshot is ever without one.
            MD5FileUtil.saveMD5File(file.toFile(), digest);
            FileDisk.syncDirectory(directory);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
            FileDisk.syncDirectory(directory);
            updateLatestSnapshot(new SingleFileSnapshotInfo(new FileInfo(file, digest), last));
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    private static MD5Hash writeAndSync(Path file, long version, List<Bytes> pages) throws IOException {
        MessageDigest md5 = MD5FileUtil.newMD5();
        try (FileOutputStream stream = new FileOutputStream(file.toFile())) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DigestOutputStream(stream, md5)));
            out.writeLong(version);
            out.writeInt(pages.size());
            for (Bytes page : pages) {
                out.writeInt(page.length());
                out.write(page.array(), page.offset(), page.length());
            }
            out.flush();
            stream.getFD().sync();
        }
        return MD5Hash.newInstance(md5.digest());
    }

    /** Gives the pages in order, and only if the whole file is sound. Returns the version. */
    static long read(SingleFileSnapshotInfo snapshot, Consumer<Bytes> pages) throws IOException {
        Path file = snapshot.getFile().getPath();
        if (!digestOf(file).equals(snapshot.getFile().getFileDigest())) {
            throw new IOException(file.getFileName() + " does not match its digest");
        }
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            long version = in.readLong();
            for (int left = in.readInt(); left > 0; left--) {
                pages.accept(Bytes.of(in.readNBytes(in.readInt())));
            }
            return version;
        }
    }

    private static MD5Hash digestOf(Path file) throws IOException {
        MessageDigest md5 = MD5FileUtil.newMD5();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), md5)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return MD5Hash.newInstance(md5.digest());
    }
}
