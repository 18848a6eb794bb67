package io.lanner.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open file. Several threads may use it at once, each at its own offsets. */
public interface DiskFile extends Closeable {
    /** Fills the buffer, or as much of it as the file has. */
    void read(ByteBuffer into, long offset) throws IOException;

    /** Writes all that remains in the buffer. */
    void write(ByteBuffer from, long offset) throws IOException;

    long size() throws IOException;

    void truncate(long size) throws IOException;

    void sync() throws IOException;
}
