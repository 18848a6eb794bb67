package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The commands that take messages to files and back. What they keep is tested beside the embedded queue manager. */
class CopiesTest extends ServedTest {
    @Test
    void exportWritesAPrivateFileThatImportTakesOnce() throws IOException {
        Stream.of("a", "b").forEach(queue::send);
        Path file = temporary.resolve("q.jsonl");
        manager.createQueue("twin");

        assertThat(lanner("export", "q", file.toString()).ok()).startsWith("exported 2 messages");
        assertThat(lanner("import", "twin", file.toString(), "--json").ok())
                .isEqualTo("{\"imported\":2,\"earlier\":0}\n");
        assertThat(lanner("import", "twin", "-")
                        .input(lanner("export", "q", "-").ok())
                        .ok())
                .contains("imported 0 messages", "--again");

        assertThat(lanner("peek", "twin", "--all").ok()).isEqualTo("a\nb\n");
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void exportAsksBeforeItReplacesAFileAndLeavesItIfItFails() throws IOException {
        Path file = Files.writeString(temporary.resolve("q.jsonl"), "precious");

        lanner("export", "q", file.toString()).fails(2, "replace", "--force");
        lanner("export", "missing", file.toString(), "--force").fails(1, "there is no queue");
        lanner("export", "q", temporary.toString()).fails(2, "ordinary file");
        lanner("import", "q", "missing.jsonl").fails(1, "there is no file");
        lanner("import", "q", file.toString()).fails(1, "line 1");

        assertThat(file).hasContent("precious");
    }

    @Test
    void exportSaysWhenReceiversHoldMessages() {
        queue.send("held");
        try (Transaction holder = manager.begin()) {
            queue.receive(holder);

            lanner("export", "q", "-").fails(0, "receivers held 1 message");
        }
    }

    @Test
    void aBackupIsTakenRunningOrStoppedAndRestoreAsksBeforeItReplaces() {
        queue.send("first");
        Path running = temporary.resolve("running");
        Path stopped = temporary.resolve("stopped");
        Path restored = temporary.resolve("restored");

        lanner("data", "backup", running.toString()).ok();
        assertThat(new Run(restored, "data", "restore", running.toString()).ok())
                .startsWith("restored 1 message");
        new Run(restored, "send", "q", "second").ok();
        new Run(restored, "data", "backup", stopped.toString()).ok();
        new Run(restored, "data", "restore", running.toString()).fails(2, "replace all queues", "--force");
        assertThat(new Run(restored, "data", "restore", running.toString())
                        .answering("y")
                        .ok())
                .contains("replaced-");

        assertThat(new Run(restored, "peek", "q", "--all").ok()).isEqualTo("first\n");
        assertThat(new Run(stopped, "data", "check", "--json").ok()).contains("\"whole\":2,\"lost\":0");
    }
}
