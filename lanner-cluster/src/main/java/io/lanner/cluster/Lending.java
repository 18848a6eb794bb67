package io.lanner.cluster;

import io.lanner.core.wire.Decoder;
import io.lanner.store.Disk;
import io.lanner.store.DiskFile;
import io.lanner.store.PinnedFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/** One connection's copy of this replica's store, at the giving end. The files are held for as long as the connection lasts. */
final class Lending implements AutoCloseable {
    static final int PART_BYTES = 1 << 20;

    private final ReplicaFiles files;
    private Lender.@Nullable Loan loan;
    private Map<String, Long> sizes = Map.of();

    Lending(ReplicaFiles files) {
        this.files = files;
    }

    /** Answers with the checkpoint, and each file's name and size. */
    ByteString pin(Lender lender) throws IOException {
        close();
        Lender.Loan taken = lender.lend();
        loan = taken;
        PinnedFiles pinned = PinnedFiles.decode(Files.readAllBytes(files.inStore(PinnedFiles.nameOf(taken.pin()))));
        sizes = new LinkedHashMap<>();
        for (Map.Entry<String, Long> file : pinned.limits().entrySet()) {
            sizes.put(file.getKey(), Math.min(file.getValue(), Files.size(files.inStore(file.getKey()))));
        }
        return UnsafeByteOperations.unsafeWrap(new PinnedFiles(sizes, pinned.checkpoint()).encode());
    }

    /** The pages' file may have been cut since, past all that the checkpoint needs. Then the answer is short. */
    ByteString read(Decoder in) throws IOException {
        String name = in.getString();
        long offset = in.getLong();
        Long size = sizes.get(name);
        if (size == null || offset < 0 || offset > size) {
            throw new IOException("that was not lent");
        }
        ByteBuffer part = ByteBuffer.allocate((int) Math.min(PART_BYTES, size - offset));
        try (DiskFile file = files.store().open(name, Disk.Access.READ)) {
            file.read(part, offset);
        }
        return UnsafeByteOperations.unsafeWrap(part.flip());
    }

    ByteString unpin() throws IOException {
        if (!end()) {
            throw new IOException("it took its files back, because it changed roles or its disk is full");
        }
        return ByteString.EMPTY;
    }

    private boolean end() {
        Lender.Loan ended = loan;
        loan = null;
        sizes = Map.of();
        return ended != null && ended.end().getAsBoolean();
    }

    @Override
    public void close() {
        end();
    }
}
