package io.lanner.client;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A byte stream to a queue manager. One thread may read while another writes; an interrupt never closes it. */
public interface Transport {
    /** How long a read may wait, and so how late a blocked caller notices an interrupt. */
    int POLL_MS = 200;

    /** Appends what has arrived to a heap buffer: nothing if the poll ran out. The stream's end is an exception. */
    void read(ByteBuffer into) throws IOException;

    void write(Bytes bytes) throws IOException;

    void close();
}
