package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Network;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A connection between two machines of a fleet. Like TLS over TCP it keeps order, and can stall or break either way. */
final class Cable {
    /** Without bytes, the end of the stream. */
    private record Packet(long dueNs, @Nullable ByteBuffer bytes) {}

    final End dialler;
    final End listener;
    private final Fleet fleet;

    Cable(Fleet fleet, Site from, Site to, Network.Dialled dialled) {
        this.fleet = fleet;
        dialler = new End(from);
        listener = new End(to);
        Engine engine = to.machine.engine();
        Bytes diallersKey = from.network.key();
        fleet.post(to, 0, () -> listener.open(engine.accept(listener, diallersKey)));
        dialler.open(dialled.onOpen(dialler, to.network.key()));
    }

    boolean isDead() {
        return dialler.closed && listener.closed;
    }

    boolean joins(Site one, Site other) {
        return (dialler.site.equals(one) && listener.site.equals(other))
                || (dialler.site.equals(other) && listener.site.equals(one));
    }

    End endAt(Site site) {
        return dialler.site.equals(site) ? dialler : listener;
    }

    void reset() {
        dialler.cut();
        listener.cut();
    }

    final class End implements Outlet {
        final Site site;
        private final ArrayDeque<Packet> inbound = new ArrayDeque<>();
        private @Nullable Connection connection;
        private boolean reading = true;
        private boolean stalled;
        private boolean closed;

        End(Site site) {
            this.site = site;
        }

        private End other() {
            return equals(dialler) ? listener : dialler;
        }

        private void open(Connection opened) {
            connection = opened;
            if (closed) {
                opened.onClosed();
            }
            wake(0);
        }

        /** What is on its way here is held back, or let through. */
        void setStalled(boolean stalled) {
            this.stalled = stalled;
            wake(0);
        }

        /** This end sees the connection break. The other is not told. */
        void cut() {
            if (!closed && connection != null) {
                connection.onClosed();
            }
            closed = true;
        }

        /** Its process is gone. Unless the power is too, the system tells the other end. */
        void die(boolean politely) {
            if (politely) {
                close();
            }
            closed = true;
            connection = null;
        }

        @Override
        public void send(Bytes bytes) {
            if (!closed) {
                fleet.bytesCarried += bytes.length();
                fleet.onCarried.accept(bytes);
                other().arrive(site.meddler == null ? bytes.toArray() : meddleWith(bytes));
            }
        }

        @Override
        public void setReading(boolean reading) {
            this.reading = reading;
            wake(0);
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                other().arrive(null);
            }
        }

        /** The engine sends whole frames. The sender is told that they have left, whatever length they arrive with. */
        private byte[] meddleWith(Bytes frames) {
            Encoder out = new Encoder(frames.length());
            for (Decoder in = new Decoder(frames); in.hasMore(); ) {
                int mark = out.beginLength();
                site.meddler.apply(Frame.decode(in.getBytes())).encode(out);
                out.endLength(mark);
            }
            connection.onSent(frames.length() - out.length());
            return out.bytes().toArray();
        }

        private void arrive(byte @Nullable [] bytes) {
            long dueNs = Math.max(
                    fleet.nowNs + fleet.latencyNs,
                    inbound.isEmpty() ? 0 : inbound.getLast().dueNs());
            dueNs += bytes == null ? 0 : bytes.length * fleet.nsPerByte;
            inbound.add(new Packet(dueNs, bytes == null ? null : ByteBuffer.wrap(bytes)));
            wake(dueNs - fleet.nowNs);
        }

        void wake(long delayNs) {
            if (!closed) {
                fleet.post(site, delayNs, this::deliver);
            }
        }

        private void deliver() {
            while (!closed
                    && connection != null
                    && reading
                    && !stalled
                    && fleet.passes(site, other().site)
                    && !inbound.isEmpty()) {
                if (inbound.getFirst().dueNs() > site.machine.scheduler.elapsedNs()) {
                    return;
                }
                ByteBuffer packet = inbound.remove().bytes();
                if (packet == null) {
                    cut();
                    return;
                }
                byte[] bytes = packet.array();
                if (other().connection != null && !other().closed) {
                    other().connection.onSent(bytes.length);
                }
                int split = fleet.random.nextInt(4) == 0 ? fleet.random.nextInt(bytes.length) : 0;
                Connection taker = connection;
                taker.onInput(ByteBuffer.wrap(bytes, 0, split));
                taker.onInput(ByteBuffer.wrap(bytes, split, bytes.length - split));
            }
        }
    }
}
