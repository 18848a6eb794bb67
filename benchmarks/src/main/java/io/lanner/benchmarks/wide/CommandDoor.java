package io.lanner.benchmarks.wide;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Processes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The {@code lanner} command, with files for its input and output. Each call starts a JVM. */
final class CommandDoor implements Door.WithAdministration {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final Installation installation;
    private final Path data;
    private final Path input;
    private final Path output;

    CommandDoor(Installation installation, Path data) {
        this.installation = installation;
        this.data = data;
        this.input = data.resolveSibling("input");
        this.output = data.resolveSibling("output");
    }

    @Override
    public int calls() {
        return 3;
    }

    @Override
    public void prepare(Texts texts, int count) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(input))) {
            for (int number = 0; number < count; number++) {
                out.write(texts.body(number));
                out.write('\n');
            }
        }
    }

    @Override
    public void sendOne(String queue, byte[] body) throws IOException, InterruptedException {
        run("send", queue, "--file", Files.write(input, body).toString());
    }

    @Override
    public void sendAll(String queue, Texts texts, int count, Duration delay) throws IOException, InterruptedException {
        run("send", queue, "--lines", "--delay", delay.toMillis() + "ms");
    }

    @Override
    public void sendTogether(String queue, Texts texts, int count) throws IOException, InterruptedException {
        run("send", queue, "--lines", "--atomic");
    }

    @Override
    public void browse(String queue, Consumer<byte[]> reader) throws IOException, InterruptedException {
        run("peek", queue, "--all");
        readLines(reader);
    }

    @Override
    public void receiveAll(String queue, int count, Consumer<byte[]> reader) throws IOException, InterruptedException {
        run("receive", queue, "--all");
        readLines(reader);
    }

    @Override
    public byte[] receiveByCorrelationId(String queue, String correlationId) throws IOException, InterruptedException {
        run("receive", queue, "--correlation-id", correlationId, "--raw");
        return Files.readAllBytes(output);
    }

    @Override
    public void relay(String from, String to, int count) throws IOException, InterruptedException {
        for (int i = 0; i < count; i++) {
            run("move", from, to, "--count", "1");
        }
    }

    @Override
    public void moveMarked(String from, String to, int count) throws IOException, InterruptedException {
        run("move", from, to, "--header", MARK + "=" + MARKED);
    }

    @Override
    public void createAndDelete() throws IOException, InterruptedException {
        run("queue", "create", "brief");
        run("queue", "delete", "brief", "--force");
    }

    @Override
    public void moveAll(String from, String to) throws IOException, InterruptedException {
        run("move", from, to);
    }

    @Override
    public void purge(String queue) throws IOException, InterruptedException {
        run("queue", "purge", queue, "--force");
    }

    @Override
    public int countQueues() throws IOException, InterruptedException {
        run("queue", "list", "--json");
        return Files.readAllLines(output).size();
    }

    private void readLines(Consumer<byte[]> reader) throws IOException {
        try (Stream<String> lines = Files.lines(output, US_ASCII)) {
            lines.forEach(line -> reader.accept(line.getBytes(US_ASCII)));
        }
    }

    private void run(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = installation.lanner(arguments).redirectOutput(output.toFile());
        command.environment().put("LANNER_DATA", data.toString());
        Processes.time(command.command().contains("--lines") ? command.redirectInput(input.toFile()) : command, LIMIT);
    }
}
