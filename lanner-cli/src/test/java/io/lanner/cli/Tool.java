package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs an outside program that checks something of ours. A missing one skips the test, and in CI fails it. */
final class Tool {
    private Tool() {}

    static void require(boolean present, String what) {
        assumeTrue(present || Boolean.parseBoolean(System.getenv("CI")), "needs " + what);
        assertThat(present).as("needs " + what).isTrue();
    }

    static String output(String... command) throws IOException {
        return output(new ProcessBuilder(command));
    }

    /** What it printed on both streams, once it has exited 0. */
    static String output(ProcessBuilder builder) throws IOException {
        String program = builder.command().get(0);
        require(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(directory -> new File(directory, program).canExecute()),
                program + " on the PATH");
        Process process = builder.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }

    /** A shell script that stands in for a program. */
    static Path standIn(Path file, String script) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, "#!/bin/sh\n" + script).toFile().setExecutable(true))
                .isTrue();
        return file;
    }
}
