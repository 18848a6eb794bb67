package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A duct as the outlet of one of the engine's connections. */
class Plug extends Duct implements Outlet {
    @Nullable
    Connection connection;

    private int unreportedBytes;

    Plug(Ducts ducts, Link link, int number) {
        super(ducts, link, number);
    }

    void transmit(Bytes bytes) {
        write(bytes);
    }

    @Override
    void onData(Bytes bytes) {
        Objects.requireNonNull(connection).onInput(ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length()));
    }

    @Override
    void onCredit() {
        if (hasRoom()) {
            report();
        }
    }

    @Override
    void onEnded(String reason) {
        report();
        if (connection != null) {
            connection.endReason = reason;
            connection.onClosed();
        }
    }

    private void report() {
        if (connection != null && unreportedBytes > 0) {
            connection.onSent(unreportedBytes);
            unreportedBytes = 0;
        }
    }

    @Override
    public final void send(Bytes bytes) {
        transmit(bytes);
        unreportedBytes += bytes.length();
        if (hasRoom() || !isOpen()) {
            report();
        }
    }

    @Override
    public final void setReading(boolean reading) {
        setTaking(reading);
    }

    @Override
    public final void close() {
        shut("the connection was closed");
    }
}
