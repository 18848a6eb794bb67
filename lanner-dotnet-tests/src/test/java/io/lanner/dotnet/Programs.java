package io.lanner.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** The outside programs that the tests need. */
final class Programs {
    private Programs() {}

    /** Skips the test without it, or fails in CI. */
    static void require(String program) {
        boolean installed = Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program))
                        || Files.isExecutable(Path.of(directory, program + ".exe")));
        String missing = "needs " + program + " on the PATH";
        assumeTrue(installed || "true".equals(System.getenv("CI")), missing);
        assertThat(installed).as(missing).isTrue();
    }

    /** With none of the caller's own settings for Lanner. */
    static ProcessBuilder command(String... words) {
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().keySet().removeIf(name -> name.startsWith("LANNER_") || name.endsWith("_OPTIONS"));
        builder.environment().put("DOTNET_CLI_TELEMETRY_OPTOUT", "true");
        return builder;
    }

    /** Returns what it printed. */
    static String succeed(String... words) throws IOException, InterruptedException {
        Process process = command(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
