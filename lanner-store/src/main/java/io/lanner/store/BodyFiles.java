package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which records have their body in a file of its own. Engine thread only, but for the static calls.
 *
 * <p>Such a file is a series of parts, each a checksum (4 bytes) and {@link Protocol#BODY_PART_BYTES}, the last fewer.
 */
final class BodyFiles {
    private static final int FILE = 0;
    private static final int STRIDE = Integer.BYTES + Protocol.BODY_PART_BYTES;

    /** Stands for the size of a dead file, which is not worth a look at the disk: each has at least this. */
    private static final int LEAST_BYTES = 1 << 20;

    private final PagedMap byRecord;
    private List<Long> dead = new ArrayList<>();

    /** A replica's files that no record has yet. A restart has to keep them, since the leader goes on. */
    private final Set<Long> expected = new LinkedHashSet<>();

    BodyFiles(PageCache pages) {
        byRecord = new PagedMap(pages, 1);
    }

    static String nameOf(long file) {
        return FileNames.of(FileNames.BODY, file);
    }

    static long offsetOf(int part) {
        return (long) part * STRIDE;
    }

    /** Copies a part behind room for its checksum. */
    static ByteBuffer unsealed(Bytes part) {
        return ByteBuffer.allocate(Integer.BYTES + part.length())
                .put(Integer.BYTES, part.array(), part.offset(), part.length());
    }

    static ByteBuffer seal(long file, int part, ByteBuffer unsealed) {
        return unsealed.putInt(0, checksum(file, part, unsealed));
    }

    /** One part, checked. */
    static Bytes read(Disk disk, long file, int part) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(STRIDE);
        try (DiskFile open = disk.open(nameOf(file), Disk.Access.READ)) {
            open.read(bytes, offsetOf(part));
        } catch (NoSuchFileException e) {
            throw new DamageException(disk, nameOf(file), "a message's body is missing");
        }
        if (bytes.flip().limit() < Integer.BYTES || bytes.getInt(0) != checksum(file, part, bytes)) {
            throw new DamageException(disk, nameOf(file), "a message's body, from byte " + offsetOf(part));
        }
        return new Bytes(bytes.array(), Integer.BYTES, bytes.limit() - Integer.BYTES);
    }

    private static int checksum(long file, int part, ByteBuffer bytes) {
        return Checksums.salted(file + part, bytes, Integer.BYTES, bytes.limit() - Integer.BYTES);
    }

    void attach(long record, long file) {
        if (file != 0) {
            byRecord.insert(record).setValue(FILE, file);
            expected.remove(file);
        }
    }

    void expect(long file) {
        expected.add(file);
    }

    void abandon(long file) {
        if (expected.remove(file)) {
            dead.add(file);
        }
    }

    List<Long> expected() {
        return List.copyOf(expected);
    }

    /** The record's file, or 0. */
    long fileOf(long record) {
        return byRecord.find(record) ? byRecord.value(FILE) : 0;
    }

    void detach(long record) {
        if (byRecord.find(record)) {
            dead.add(byRecord.value(FILE));
            byRecord.remove();
        }
    }

    long deadBytes() {
        return (long) dead.size() * LEAST_BYTES;
    }

    /** Forgets, and returns, the files that a checkpoint taken now will not need. */
    List<Long> removeDead() {
        List<Long> files = dead;
        dead = new ArrayList<>();
        return files;
    }

    Set<Long> liveFiles() {
        Set<Long> files = new HashSet<>(expected);
        for (boolean more = byRecord.seek(0); more; more = byRecord.next()) {
            files.add(byRecord.value(FILE));
        }
        return files;
    }

    void save(Encoder out) {
        byRecord.save(out);
    }

    void restore(Decoder in) {
        byRecord.restore(in);
    }
}
