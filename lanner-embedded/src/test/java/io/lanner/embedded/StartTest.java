package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StartTest {
    @TempDir
    Path temporary;

    private Path data;

    @BeforeEach
    void name() {
        data = temporary.resolve("data");
    }

    @Test
    void aPortInUseIsNamedAndLeavesNoFiles() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            EmbeddedOptions options =
                    EmbeddedOptions.defaults().withListener((InetSocketAddress) taken.getLocalSocketAddress());

            assertThat(assertFails(ErrorCode.PORT_UNAVAILABLE, () -> Embedded.open(data, options)))
                    .hasMessageContaining(":" + taken.getLocalPort());
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void offLoopbackItTakesOtherMachinesAndNoPlainConnection(@TempDir Path other) throws IOException {
        EmbeddedOptions everywhere = EmbeddedOptions.defaults().withName("hub").withListener(new InetSocketAddress(0));
        try (QueueManager hub = Embedded.open(data, everywhere);
                QueueManager local = QueueManager.connect(data);
                QueueManager till = Embedded.open(other)) {
            assertThat(till.machines().join(local.machines().invite(), "till")).isEqualTo("hub");

            Machine address =
                    Machine.parse(hub.machines().list().get(0).addresses().get(0));
            assumeFalse(address.isLoopback(), "this computer has no network interface");
            try (Socket plain = new Socket(address.host(), address.port())) {
                plain.setSoTimeout((int) Checks.PATIENCE.toMillis() / 2);
                plain.getOutputStream().write(0);
                assertThat(plain.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void aDirectoryInUseIsLockedInThisProcessAndStaysLockedForOthers() throws Exception {
        try (QueueManager first = Embedded.open(data)) {
            assertFails(ErrorCode.DATA_DIRECTORY_LOCKED, () -> Embedded.open(data.resolve("../data")));

            assertThat(openInAnotherProcess()).contains("DATA_DIRECTORY_LOCKED");
            try (QueueManager second = QueueManager.connect(data)) {
                assertThat(second.status().id()).isEqualTo(first.status().id());
            }
        }
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Embedded.open(data).close();
        Files.writeString(data.resolve("store/format"), "Lanner data format 99\n");

        assertThat(assertFails(ErrorCode.DATA_DIRECTORY_UNUSABLE, () -> Embedded.open(data)))
                .hasMessageContainingAll("format 99", "newer");
    }

    @Test
    void aFileInTheDirectorysPlaceIsLeftAlone() throws IOException {
        Files.writeString(data, "mine");

        assertThat(assertFails(ErrorCode.DATA_DIRECTORY_UNUSABLE, () -> Embedded.open(data)))
                .hasMessageContaining(data + " is a file");
        assertFails(ErrorCode.DATA_DIRECTORY_UNUSABLE, () -> Embedded.open(data.resolve("below")));
        assertThat(data).hasContent("mine");
    }

    @Test
    void aMissingDirectoryIsMadeOnlyOnRequest() {
        assertFails(
                ErrorCode.DATA_DIRECTORY_UNUSABLE,
                () -> Embedded.open(data, EmbeddedOptions.defaults().withCreate(false)));
        assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, () -> QueueManager.connect(data));

        assertThat(data).doesNotExist();
    }

    @Test
    void withoutAListenerOnlyThisProcessIsServed() {
        try (QueueManager manager =
                Embedded.open(data, EmbeddedOptions.defaults().withoutListener())) {
            assertThat(manager.queues()).isEmpty();
            assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, () -> QueueManager.connect(data));
        }
    }

    @Test
    void aStoppedHostEndsTheWaitsOfItsInProcessClients() {
        Host host = Host.start(data, EmbeddedOptions.defaults());
        try (QueueManager manager = host.connect()) {
            Caller<Message> receiver = Caller.<Message>start(manager.createQueue("orders")::receive)
                    .waiting();

            host.close();

            assertThat(catchThrowableOfType(MessageQueueException.class, receiver::result)
                            .code())
                    .isIn(ErrorCode.INVALID_HANDLE, ErrorCode.SERVICE_NOT_AVAILABLE);
            assertFails(ErrorCode.INVALID_HANDLE, host::connect);
        }
    }

    @Test
    void anInterruptedThreadCanOpenUseAndClose() {
        assertThat(Caller.start(() -> {
                            Thread.currentThread().interrupt();
                            try (QueueManager manager = Embedded.open(data);
                                    QueueManager client = QueueManager.connect(data)) {
                                manager.createQueue("orders").send("near");
                                client.queue("orders").send("far");
                            }
                            return Thread.currentThread().isInterrupted();
                        })
                        .result())
                .isTrue();

        try (QueueManager manager = Embedded.open(data)) {
            assertThat(drain(manager.queue("orders"))).containsExactly("near", "far");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs POSIX permissions")
    void theDirectoryAndTheTokenAreTheOwnersAlone() throws IOException {
        Path token = data.resolve("owner.token");
        Embedded.open(data).close();
        assertThat(permissions(data)).isEqualTo("rwx------");
        assertThat(permissions(data.resolve("store"))).isEqualTo("rwx------");
        assertThat(permissions(token)).isEqualTo("rw-------");

        Files.setPosixFilePermissions(token, PosixFilePermissions.fromString("rw-r--r--"));
        Embedded.open(data).close();

        assertThat(permissions(token)).isEqualTo("rw-------");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private String openInAnotherProcess() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Opener.class.getName(), data.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    static final class Opener {
        private Opener() {}

        public static void main(String[] arguments) {
            try {
                Embedded.open(Path.of(arguments[0])).close();
            } catch (MessageQueueException e) {
                System.out.println(e.code());
            }
        }
    }
}
