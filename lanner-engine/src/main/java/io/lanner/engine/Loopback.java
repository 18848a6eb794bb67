package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A link from this machine to itself. By it, what waited for a public queue follows that queue here, like any other stream. */
final class Loopback implements Outlet {
    private final Context.Turns turns;
    private @Nullable Connection connection;
    private boolean reading = true;
    private int unreportedBytes;

    private Loopback(Context.Turns turns) {
        this.turns = turns;
    }

    static void open(Context context, Links links, Peer self) {
        self.dialling = true;
        context.turns().soon(() -> {
            self.dialling = false;
            Loopback outlet = new Loopback(context.turns());
            links.open(outlet, context.roster().identity().key(), false, link -> {
                outlet.connection = link.connection;
                link.trusted = true;
                self.link = link;
                links.raise(link, self);
            });
        });
    }

    @Override
    public void send(Bytes bytes) {
        byte[] copy = bytes.toArray();
        turns.soon(() -> {
            Objects.requireNonNull(connection).onInput(ByteBuffer.wrap(copy));
            unreportedBytes += copy.length;
            setReading(reading);
        });
    }

    @Override
    public void setReading(boolean reading) {
        this.reading = reading;
        if (reading && connection != null) {
            connection.onSent(unreportedBytes);
            unreportedBytes = 0;
        }
    }

    @Override
    public void close() {
        setReading(true);
    }
}
