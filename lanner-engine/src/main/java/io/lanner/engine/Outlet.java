package io.lanner.engine;

import io.lanner.core.wire.Bytes;

/** The host's end of a {@link Connection}. The engine calls it on its own thread, and no call may block. */
public interface Outlet {
    /** Copies the bytes and sends them. As they leave, or are dropped, the host tells {@link Connection#onSent}. */
    void send(Bytes bytes);

    /** Stops or resumes input. A little more may still arrive after it is stopped. */
    void setReading(boolean reading);

    /** Closes, after what can be sent without waiting. */
    void close();
}
