package io.lanner.jta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM, spoken to in lines. Each of these programs ends with its input, so none outlives the tests. */
final class Child implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final Path errors;

    Child(Path directory, Class<?> program, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        errors = Files.createTempFile(directory, program.getSimpleName(), ".log");
        process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(errors.toFile())
                .start();
        output = process.inputReader(UTF_8);
    }

    /** For the child: what its parent tells it. */
    static BufferedReader input() {
        return new BufferedReader(new InputStreamReader(System.in, UTF_8));
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** The words of its next line, after the expected first. */
    List<String> expect(String word) throws IOException {
        String line = output.readLine();
        assertThat(line).as(() -> Checks.contentOf(errors)).startsWith(word);
        List<String> words = List.of(line.split(" "));
        return words.subList(1, words.size());
    }

    /** SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
