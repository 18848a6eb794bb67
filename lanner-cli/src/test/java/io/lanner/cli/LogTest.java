package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cli.log.ServerLog;
import io.lanner.server.ServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
    private final System.Logger logger = System.getLogger(LogTest.class.getName());
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Path data;
    private Path logs;
    private Path newest;

    @BeforeEach
    void choosePaths(@TempDir Path temporary) {
        data = temporary.resolve("100%h %g"); // These mean something to the JDK's handler.
        logs = data.resolve("logs");
        newest = logs.resolve("lanner.0.log");
    }

    @Test
    void serveLogsItsStartItsStopACrashAndAFailureToStart() throws IOException {
        serve().ok();
        Files.writeString(data.resolve("endpoints.json"), "{}");
        serve("--tls-certificate", "absent.pem").fails(1, "absent.pem");

        assertThat(newest)
                .content(UTF_8)
                .containsSubsequence(
                        "INFO Started lanner ",
                        "lanner://127.0.0.1:",
                        "INFO Stopping on the end of standard input\n",
                        "INFO Stopped cleanly\n",
                        "INFO The last run did not stop cleanly",
                        "ERROR Could not start: ",
                        "absent.pem");
    }

    @Test
    void withNoFilesAllGoesToStandardError() {
        assertThat(serve("--log-files", "0").result().err()).contains("INFO Started", "INFO Stopped cleanly");
        assertThat(logs).doesNotExist();
    }

    @Test
    void filesAreBoundedInSizeAndNumberAndALowerNumberRemovesTheRest() throws IOException {
        for (int files : new int[] {4, 2}) {
            try (ServerLog log = open(files)) {
                for (int i = 0; i < 300; i++) {
                    log.info("record " + i + " " + "x".repeat(50));
                }
            }
            assertThat(logs.toFile().listFiles())
                    .hasSize(files)
                    .allSatisfy(file -> assertThat(file.length()).isLessThan(4096 + 100));
        }
        assertThat(Files.readString(logs.resolve("lanner.1.log")) + Files.readString(newest))
                .containsSubsequence("record 270 ", "record 299 ");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadThemAfterARotationToo() throws IOException {
        try (ServerLog log = open(2)) {
            Stream.generate(() -> "x".repeat(1000)).limit(6).forEach(log::info);
        }

        assertThat(Files.getPosixFilePermissions(logs)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        for (Path file : new Path[] {newest, logs.resolve("lanner.1.log")}) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void warningsAlsoReachStandardErrorAndNoTextStartsALine() {
        String forged = "a\r\n2030-01-01T00:00:00.000Z INFO forged\u2028\u001b[2J";
        try (ServerLog log = ServerLog.open(new ServerOptions.Logs(1 << 20, 1), new PrintStream(err, true, UTF_8))) {
            log.openFiles(data);
            logger.log(Level.INFO, "quiet " + "x".repeat(100_000));
            logger.log(Level.WARNING, forged, new IOException(forged, new IllegalStateException(forged)));
        }

        String shown = err.toString(UTF_8);
        assertThat(shown).contains("WARNING a\\u000d\\u000a2030", "\n\tCaused by: ", "\n\tat ");
        assertThat(shown).doesNotContain("quiet", "\r", "\u2028", "\u001b").doesNotContainPattern("\n\\s*2030");
        assertThat(newest).content(UTF_8).contains("INFO quiet").endsWith(shown).hasSizeLessThan(25_000);
    }

    @Test
    void aLogThatCannotBeWrittenWarnsOnceAndGoesOnWhenItCan() throws IOException {
        Files.createDirectories(newest);
        try (ServerLog log = open(2)) {
            log.info("lost");
            log.info("lost too");
            Files.delete(newest);
            Files.writeString(newest, "half a li");
            log.info("kept");
        }

        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("WARNING Cannot write the log in " + logs);
        assertThat(newest)
                .content(UTF_8)
                .containsSubsequence("half a li\n", "could not be written: 2\n", "INFO kept\n");
    }

    private ServerLog open(int files) {
        ServerLog log = ServerLog.open(new ServerOptions.Logs(4096, files), new PrintStream(err, true, UTF_8));
        log.openFiles(data);
        return log;
    }

    private Run serve(String... flags) {
        Stream<String> common = Stream.of("serve", "--port", "0", "--http-port", "none", "--until-input-ends");
        return new Run(data, Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
    }
}
