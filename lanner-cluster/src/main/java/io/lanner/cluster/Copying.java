package io.lanner.cluster;

import io.lanner.core.ByteSizes;
import io.lanner.core.wire.Encoder;
import io.lanner.store.PinnedFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** Replaces this replica's store with a copy of another's checkpoint, on a thread of its own. The old one stays until the new is whole. */
final class Copying {
    private static final long CALL_MS = 30_000;

    final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();

    private final ReplicaFiles files;
    private final String source;
    private final Thread thread;
    private volatile long totalBytes;
    private final AtomicLong copiedBytes = new AtomicLong();

    Copying(ReplicaFiles files, Wires wires, String source) {
        this.files = files;
        this.source = source;
        thread = Threads.daemon("lanner-replica-copy", () -> {
            try (Wire wire = wires.dial(source)) {
                copy(wire);
                done.complete(null);
            } catch (IOException | RuntimeException e) {
                done.completeExceptionally(new IOException("cannot copy from " + source + ": " + e.getMessage(), e));
            }
        });
    }

    void start() {
        thread.start();
    }

    String progress() {
        return ByteSizes.format(copiedBytes.get()) + " of " + ByteSizes.format(totalBytes) + " from " + source;
    }

    /** Returns once it touches no file. Close the wires first. */
    void awaitEnd() {
        io.lanner.client.Threads.join(thread);
    }

    private void copy(Wire wire) throws IOException {
        Path incoming = files.beginIncoming();
        PinnedFiles pinned = PinnedFiles.decode(
                wire.call(Wires.PIN, ByteString.EMPTY, CALL_MS).body().toByteArray());
        totalBytes =
                pinned.limits().values().stream().mapToLong(Long::longValue).sum();
        if (files.freeBytes() < totalBytes + Reign.HEADROOM_BYTES) {
            files.discardStore();
        }
        if (files.freeBytes() < totalBytes + Reign.HEADROOM_BYTES) {
            throw new IOException("it takes " + ByteSizes.format(totalBytes + Reign.HEADROOM_BYTES)
                    + ", and this disk has " + ByteSizes.format(files.freeBytes()) + " free");
        }
        for (Map.Entry<String, Long> file : pinned.limits().entrySet()) {
            try (FileOutputStream out =
                    new FileOutputStream(incoming.resolve(file.getKey()).toFile())) {
                for (long offset = 0; offset < file.getValue(); offset += Lending.PART_BYTES) {
                    ByteString part = wire.call(
                                    Wires.READ,
                                    Wire.bytesOf(new Encoder(64)
                                            .putString(file.getKey())
                                            .putLong(offset)),
                                    CALL_MS)
                            .body();
                    part.writeTo(out);
                    copiedBytes.addAndGet(part.size());
                    if (part.size() < Lending.PART_BYTES) {
                        break;
                    }
                }
                out.getFD().sync();
            }
        }
        wire.call(Wires.UNPIN, ByteString.EMPTY, CALL_MS);
        try (FileOutputStream out =
                new FileOutputStream(incoming.resolve(PinnedFiles.CHECKPOINT).toFile())) {
            out.write(pinned.checkpoint().toArray());
            out.getFD().sync();
        }
        files.finishIncoming();
    }
}
