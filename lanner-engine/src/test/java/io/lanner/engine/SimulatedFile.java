package io.lanner.engine;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** One file's bytes twice over: as readers see them, and as a power cut would leave them. */
final class SimulatedFile {
    /** Smaller than a batch's header, so that those tear too. */
    static final int SECTOR_BYTES = 32;

    private static final class Content {
        byte[] bytes = new byte[0];
        int size;

        void resize(int newSize) {
            if (newSize > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(newSize, 2 * bytes.length));
            } else if (newSize < size) {
                Arrays.fill(bytes, newSize, size, (byte) 0);
            }
            size = newSize;
        }

        void put(int offset, byte[] source, int from, int length) {
            resize(Math.max(size, offset + length));
            System.arraycopy(source, from, bytes, offset, length);
        }
    }

    private sealed interface Unsynced {}

    private record Write(int offset, ByteBuffer bytes) implements Unsynced {}

    private record Truncation(int size) implements Unsynced {}

    private final Content visible = new Content();
    private final Content durable = new Content();
    private final List<Unsynced> unsynced = new ArrayList<>();

    int size() {
        return visible.size;
    }

    byte[] bytes() {
        return Arrays.copyOf(visible.bytes, visible.size);
    }

    void read(ByteBuffer into, int offset) {
        if (offset < visible.size) {
            into.put(visible.bytes, offset, Math.min(into.remaining(), visible.size - offset));
        }
    }

    void write(ByteBuffer from, int offset, int length) {
        if (length > 0) {
            byte[] bytes = new byte[length];
            from.get(bytes);
            visible.put(offset, bytes, 0, length);
            unsynced.add(new Write(offset, ByteBuffer.wrap(bytes)));
        }
    }

    void truncate(int size) {
        if (size < visible.size) {
            visible.resize(size);
            unsynced.add(new Truncation(size));
        }
    }

    void sync() {
        unsynced.forEach(this::persist);
        unsynced.clear();
    }

    /** As on Linux, what a failed sync did not write stays visible, and no later sync writes it. */
    void persistSome(Random random) {
        if (random.nextBoolean()) {
            Collections.shuffle(unsynced, random);
        }
        for (Unsynced change : unsynced) {
            int luck = random.nextInt(4);
            if (luck == 0) {
                persist(change);
            } else if (luck > 1 && change instanceof Write write) {
                tear(write, random);
            }
        }
        unsynced.clear();
    }

    void losePower(Random random) {
        persistSome(random);
        visible.resize(0);
        visible.put(0, durable.bytes, 0, durable.size);
    }

    private void persist(Unsynced change) {
        if (change instanceof Write write) {
            durable.put(write.offset(), write.bytes().array(), 0, write.bytes().limit());
        } else {
            durable.resize(Math.min(durable.size, ((Truncation) change).size()));
        }
    }

    /** Keeps either the first sectors or a scattering. The new size may arrive without them. */
    private void tear(Write write, Random random) {
        int end = write.offset() + write.bytes().limit();
        boolean scattered = random.nextBoolean();
        int stop = scattered ? end : random.nextInt(write.offset(), end);
        for (int at = write.offset(); at < stop; ) {
            int next = Math.min(end, (at / SECTOR_BYTES + 1) * SECTOR_BYTES);
            if (!scattered || random.nextInt(4) > 0) {
                durable.put(at, write.bytes().array(), at - write.offset(), next - at);
            }
            at = next;
        }
        if (random.nextBoolean()) {
            durable.resize(Math.max(durable.size, end));
        }
    }
}
