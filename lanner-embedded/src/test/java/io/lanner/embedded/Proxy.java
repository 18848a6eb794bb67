package io.lanner.embedded;

import static io.lanner.embedded.Checks.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between a test's clients and its queue manager, and loses or delays what it is told to. */
final class Proxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Line> lines = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
    private final AtomicInteger turnedAway = new AtomicInteger();
    private InetSocketAddress target;

    Proxy(InetSocketAddress target) throws IOException {
        this.target = target;
        inBackground(this::accept);
    }

    URI url() {
        return URI.create("lanner://" + server.getInetAddress().getHostName() + ":" + server.getLocalPort());
    }

    /** With null, new connections are closed at once. */
    synchronized void leadTo(InetSocketAddress target) {
        this.target = target;
    }

    int turnedAway() {
        return turnedAway.get();
    }

    /** The newest connection. */
    Line line() {
        return lines.get(lines.size() - 1);
    }

    /** The first bytes that passed, in either direction. */
    String traffic() {
        return seen.toString(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        server.close();
        lines.forEach(Line::cut);
    }

    private void accept() throws IOException {
        while (true) {
            join(server.accept());
        }
    }

    private synchronized void join(Socket client) throws IOException {
        if (target == null) {
            client.close();
            turnedAway.incrementAndGet();
            return;
        }
        Line line = new Line(client, new Socket(target.getAddress(), target.getPort()));
        lines.add(line);
        inBackground(line.requests::pump);
        inBackground(line.replies::pump);
    }

    private interface Job {
        void run() throws IOException;
    }

    private static void inBackground(Job job) {
        Caller.start(() -> {
            job.run(); // Ends with the exception of a closed socket.
            return true;
        });
    }

    private static void shut(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One client's connection. */
    final class Line {
        final Flow requests;
        final Flow replies;
        private volatile boolean halfOpen;

        private Line(Socket client, Socket host) throws IOException {
            client.setTcpNoDelay(true);
            host.setTcpNoDelay(true);
            requests = new Flow(client, host);
            replies = new Flow(host, client);
        }

        void cut() {
            shut(requests.from);
            shut(requests.to);
        }

        /** Only the client learns of it. */
        void cutClient() {
            halfOpen = true;
            shut(requests.from);
        }

        /** One direction of a line. */
        final class Flow {
            private final Socket from;
            private final Socket to;
            private final ByteArrayOutputStream held = new ByteArrayOutputStream();
            private long allowance = Long.MAX_VALUE;

            private Flow(Socket from, Socket to) {
                this.from = from;
                this.to = to;
            }

            void hold() {
                holdAfter(0);
            }

            synchronized void holdAfter(long bytes) {
                allowance = bytes;
            }

            void awaitHeld() {
                eventually(() -> held.size() > 0);
            }

            synchronized void release() throws IOException {
                allowance = Long.MAX_VALUE;
                held.writeTo(to.getOutputStream());
                held.reset();
            }

            private void pump() throws IOException {
                byte[] buffer = new byte[64 << 10];
                try {
                    for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                        pass(buffer, count);
                    }
                } finally {
                    if (!halfOpen) {
                        cut();
                    }
                }
            }

            private synchronized void pass(byte[] buffer, int count) throws IOException {
                if (seen.size() < buffer.length) {
                    seen.write(buffer, 0, count);
                }
                int passed = (int) Math.min(count, allowance);
                allowance -= passed;
                to.getOutputStream().write(buffer, 0, passed);
                held.write(buffer, passed, count - passed);
            }
        }
    }
}
