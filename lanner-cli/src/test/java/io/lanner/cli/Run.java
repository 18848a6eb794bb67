package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line, run in this process with streams and variables of its own. */
final class Run {
    @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
    record Result(int status, byte[] bytes, String err) {
        String out() {
            return new String(bytes, UTF_8);
        }

        List<JsonNode> json() {
            return out().lines().map(JsonMapper.shared()::readTree).toList();
        }

        Result succeeded() {
            assertThat(err).isEmpty();
            assertThat(status).isZero();
            return this;
        }

        void failed(int expectedStatus, String... complaints) {
            assertThat(err).startsWith("lanner: ").hasLineCount(1).contains(complaints);
            assertThat(status).isEqualTo(expectedStatus);
        }
    }

    private final List<String> arguments;
    private final Map<String, String> environment = new HashMap<>();
    private final ByteArrayOutputStream captured = new ByteArrayOutputStream();
    private InputStream in = InputStream.nullInputStream();
    private OutputStream out = captured;
    private Optional<String> answer = Optional.empty();

    Run(Path data, String... arguments) {
        this.arguments = List.of(arguments);
        environment.put("LANNER_DATA", data.toString());
    }

    /** The same command as a process of its own, with a small heap. */
    static ProcessBuilder process(Path data, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(java(Main.class, arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("LANNER_") || name.endsWith("_OPTIONS"));
        builder.environment().put("LANNER_DATA", data.toString());
        return builder;
    }

    static List<String> java(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(
                                java,
                                "-Xmx128m",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .toList();
    }

    /** The lines from {@code line 0} on, each with its line feed. */
    static String numberedLines(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "line " + number + "\n")
                .collect(Collectors.joining());
    }

    Run input(String text) {
        return input(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    Run input(InputStream stream) {
        in = stream;
        return this;
    }

    Run output(OutputStream stream) {
        out = stream;
        return this;
    }

    Run variable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    Run answering(String text) {
        answer = Optional.of(text);
        return this;
    }

    Result result() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Shell shell = new Shell(
                in, new Output(out), new PrintStream(err, true, UTF_8), environment, "", (question, secret) -> answer);
        return new Result(Lanner.run(arguments, shell).status(), captured.toByteArray(), err.toString(UTF_8));
    }

    CompletableFuture<Result> start() {
        return CompletableFuture.supplyAsync(this::result, task -> new Thread(task).start());
    }

    /** Its output, once it has exited 0 with no complaint. */
    String ok() {
        return result().succeeded().out();
    }

    void fails(int status, String... complaints) {
        result().failed(status, complaints);
    }
}
