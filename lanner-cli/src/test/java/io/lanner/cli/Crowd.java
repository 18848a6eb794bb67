package io.lanner.cli;

import static java.util.Collections.synchronizedList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;

/** Idle connections to one gateway, and as many again that each wait for a message of {@code q}. */
final class Crowd implements AutoCloseable {
    private static final int THREADS = 32;
    private static final int WAVE = 250;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration HEARTBEAT = Duration.ofSeconds(20);

    enum Protocol {
        AMQP,
        HTTP
    }

    /** One connection, signed in. */
    interface Member {
        /** Fails unless the server answers. */
        void ping() throws IOException;

        void keepAlive() throws IOException;

        /** Asks for one message, and does not wait for it. */
        void ask() throws IOException;

        /** Waits for that message, removes it, and gives its body. */
        String take() throws IOException;
    }

    private interface Step {
        void run(int number) throws IOException;
    }

    private final Path data;
    private final Gateways server;
    private final Protocol protocol;
    private final List<Socket> sockets = synchronizedList(new ArrayList<>());
    private final List<Member> idle = synchronizedList(new ArrayList<>());
    private final List<Member> waiting = synchronizedList(new ArrayList<>());
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private long heartbeatNs = System.nanoTime();

    Crowd(Path data, Gateways server, Protocol protocol) {
        this.data = data;
        this.server = server;
        this.protocol = protocol;
    }

    /** {@code DATA amqp|http plain|tls COUNT COMMAND...}. The command runs while all are waiting. */
    public static void main(String[] arguments) throws Exception {
        Path data = Path.of(arguments[0]);
        SSLContext tls = arguments[2].equals("tls") ? Gateways.trusting(data.resolve("tls.crt")) : null;
        Protocol protocol = arguments[1].equals("amqp") ? Protocol.AMQP : Protocol.HTTP;
        try (Crowd crowd = new Crowd(data, new Gateways(data, "127.0.0.1", tls), protocol)) {
            crowd.gather(Integer.parseInt(arguments[3]));
            List<String> command = List.of(arguments).subList(4, arguments.length);
            assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
                    .isZero();
            crowd.checkThatAllAreServed();
        }
    }

    void gather(int count) throws Exception {
        times(count, number -> idle.add(join()));
        times(count, number -> {
            Member member = join();
            member.ask();
            waiting.add(member);
        });
        idle.get(0).ping(); // A gateway has one thread, which has by now read what came before.
    }

    void checkThatAllAreServed() throws Exception {
        String lines = Run.numberedLines(waiting.size());
        new Run(data, "send", "q", "--lines").input(lines).result().succeeded();

        List<String> bodies = synchronizedList(new ArrayList<>());
        times(waiting.size(), number -> bodies.add(waiting.get(number).take()));
        times(idle.size(), number -> idle.get(number).ping());

        assertThat(bodies.stream().sorted().toList())
                .isEqualTo(lines.lines().sorted().toList());
    }

    /** In waves, since one round trip after another would take minutes on a busy machine. */
    private void times(int count, Step step) throws Exception {
        for (int first = 0; first < count; first += WAVE) {
            List<Future<?>> wave = new ArrayList<>();
            for (int number = first; number < Math.min(count, first + WAVE); number++) {
                int own = number;
                wave.add(threads.submit(() -> {
                    step.run(own);
                    return null;
                }));
            }
            for (Future<?> each : wave) {
                each.get();
            }
            keepAlive();
        }
    }

    private Member join() throws IOException {
        SocketFactory factory = server.tls == null ? SocketFactory.getDefault() : server.tls.getSocketFactory();
        Socket socket =
                factory.createSocket(server.host, protocol == Protocol.AMQP ? server.amqpPort() : server.httpPort());
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        Member member =
                protocol == Protocol.AMQP ? new AmqpMember(socket, server.token) : new HttpMember(socket, server.token);
        member.ping();
        return member;
    }

    private void keepAlive() throws IOException {
        if (System.nanoTime() - heartbeatNs > HEARTBEAT.toNanos()) {
            heartbeatNs = System.nanoTime();
            for (List<Member> members : List.of(idle, waiting)) {
                for (Member member : members) {
                    member.keepAlive();
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        for (Socket socket : List.copyOf(sockets)) {
            socket.close();
        }
    }
}
