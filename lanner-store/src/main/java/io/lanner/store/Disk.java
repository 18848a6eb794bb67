package io.lanner.store;

import java.io.IOException;
import java.util.List;

/**
 * One flat directory. Thread-safe. A file's bytes are durable only after its {@link DiskFile#sync}, and a creation,
 * rename or deletion only after {@link #syncDirectory}.
 */
public interface Disk {
    /** How a file is opened. */
    enum Access {
        READ,
        /** Like {@link #READ}, with the alignment of {@link #BLOCKS}. */
        READ_BLOCKS,
        /** Reads and writes, and creates the file if it is missing. */
        WRITE,
        /** Like {@link #WRITE}, for whole blocks from aligned direct buffers, which may then bypass the cache. */
        BLOCKS
    }

    DiskFile open(String name, Access access) throws IOException;

    /** Sorted. */
    List<String> list() throws IOException;

    long size(String name) throws IOException;

    /** Atomic, and replaces the target. */
    void rename(String from, String to) throws IOException;

    /** Does nothing if the file is missing. */
    void delete(String name) throws IOException;

    void syncDirectory() throws IOException;

    long usableBytes() throws IOException;

    /** The file as an operator would look for it; the empty name gives the directory. */
    String describe(String name);
}
