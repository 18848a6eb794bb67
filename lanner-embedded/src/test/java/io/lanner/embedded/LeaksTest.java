package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LeaksTest {
    private static final int ROUNDS = 10;

    @TempDir
    Path data;

    @Test
    void openingAndClosingLeavesNoThreads() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        useOnce();

        eventually(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("lanner-") && !before.contains(thread)));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "counts POSIX file descriptors")
    void openingAndClosingLeavesNoFilesOpen() {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        useOnce(); // The JVM opens some for good.
        long before = system.getOpenFileDescriptorCount();

        for (int i = 0; i < ROUNDS; i++) {
            useOnce();
        }

        assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + ROUNDS);
    }

    private void useOnce() {
        try (QueueManager embedded = Embedded.open(data);
                QueueManager client = QueueManager.connect(data)) {
            assertFails(ErrorCode.DATA_DIRECTORY_LOCKED, () -> Embedded.open(data));
            for (QueueManager manager : List.of(embedded, client)) {
                MessageQueue queue = manager.ensureQueue("orders");
                Caller.resultOf(queue.sendAsync(new byte[Limits.INLINE_BODY_BYTES + 1]));
                queue.receive().releaseBody();
                manager.ensureQueue("idle").listen((message, tx) -> {});
            }
        }
    }
}
