package io.lanner.benchmarks.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A broker in a directory of its own. It can be killed and launched again on the same port and store. */
public final class Server implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final long POLL_MS = 50;
    private static final int START_OUTPUT_BYTES = 1 << 20;

    private final Broker broker;
    private final Path directory;
    private final Path log;
    private final Endpoint endpoint;
    private final Deque<Process> processes = new ArrayDeque<>();
    private long logStart;

    public Server(Broker broker, Path directory, int port, Path log) {
        this.broker = broker;
        this.directory = directory;
        this.log = log;
        this.endpoint = new Endpoint(broker.client(), port, directory.resolve("data"));
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** Does not wait. Returns the time of the launch, in milliseconds since the epoch. */
    public long launch() throws IOException {
        List<ProcessBuilder> commands = broker.configure(directory, endpoint);
        logStart = Files.exists(log) ? Files.size(log) : 0;
        long nowMs = System.currentTimeMillis();
        for (ProcessBuilder command : commands) {
            processes.push(command.directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start());
        }
        return nowMs;
    }

    public void start() throws IOException, InterruptedException {
        launch();
        awaitReady();
    }

    public void awaitReady() throws IOException, InterruptedException {
        long endNs = System.nanoTime() + START_LIMIT.toNanos();
        while (!broker.isReady(output()) || !endpoint.isListening()) {
            if (hasDied() || System.nanoTime() - endNs > 0) {
                throw new IOException(broker.name() + " did not start; see " + log);
            }
            Thread.sleep(POLL_MS);
        }
    }

    private String output() throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(logStart);
            return new String(in.readNBytes(START_OUTPUT_BYTES), UTF_8);
        }
    }

    public boolean hasDied() {
        return !processes.isEmpty() && !processes.getFirst().isAlive();
    }

    /** 0 while it is not launched. */
    public long pid() {
        return processes.isEmpty() ? 0 : processes.getFirst().pid();
    }

    public double residentMiB() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc", Long.toString(pid()), "status"))) {
            if (line.startsWith("VmRSS:")) {
                return Long.parseLong(line.replaceAll("[^0-9]", "")) / 1024.0;
            }
        }
        throw new IOException(broker.name() + " has ended; see " + log);
    }

    public void kill() {
        while (!processes.isEmpty()) {
            Processes.kill(processes.pop());
        }
    }

    @Override
    public void close() {
        kill();
    }
}
