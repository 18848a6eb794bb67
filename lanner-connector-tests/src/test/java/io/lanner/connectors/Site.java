package io.lanner.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.Main;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code lanner serve}, with its owner's connection. */
final class Site implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(40);

    final Jvm server;
    final QueueManager manager;
    final Connectors connectors;
    final Path data;

    Site(Path data) throws IOException {
        this.data = data;
        server = new Jvm(Main.class, "serve", "--port", "0", "--data", data.toString());
        manager = QueueManager.connect(data);
        connectors = new Connectors(manager);
    }

    /** A connector and its queue, of one name. Each setting is typed as its name, a space and its value. */
    MessageQueue add(String name, Kind kind, String password, List<String> settings) {
        Map<Option, List<String>> options = new EnumMap<>(Option.class);
        for (String setting : settings) {
            String[] words = setting.split(" ", 2);
            options.computeIfAbsent(
                            Option.valueOf(words[0].toUpperCase(Locale.ROOT).replace('-', '_')),
                            option -> new ArrayList<>())
                    .add(words[1]);
        }
        MessageQueue queue = manager.ensureQueue(name);
        connectors.add(name, kind, name, options, password);
        return queue;
    }

    void awaitProblem(String name, String part) {
        await().atMost(PATIENCE)
                .until(
                        () -> connectors.list().stream()
                                .filter(stored -> stored.connector().name().equals(name))
                                .findFirst()
                                .orElseThrow()
                                .problem(),
                        problem -> problem.contains(part));
    }

    static Message next(MessageQueue queue) {
        return queue.receive(PATIENCE).orElseThrow();
    }

    /** What the command has printed, errors included. */
    String run(String input, String line) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(line.split(" ", -1)));
        arguments.addAll(List.of("--data", data.toString()));
        Process process =
                Jvm.command(Main.class, arguments).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    void removeConnectors() {
        connectors.list().forEach(stored -> connectors.remove(stored.connector().name()));
    }

    @Override
    public void close() {
        manager.close();
        server.close();
    }
}
