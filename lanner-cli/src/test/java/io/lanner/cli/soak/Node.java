package io.lanner.cli.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** One machine: {@code lanner serve} as it ships, on a small disk of its own, and on the same ports after each kill. */
final class Node {
    /** In MiB, or a count. */
    enum Resource {
        HEAP(8),
        THREADS(8),
        FILES(24),
        DISK(64);

        /** What it may differ by from one moment to another without any leak. */
        final int slack;

        Resource(int slack) {
            this.slack = slack;
        }
    }

    final String name;
    final Path data;
    final int port;
    final int httpPort;
    final int amqpPort;
    final int msmqPort;
    final int smtpPort;

    private final Path launcher;
    private final Path disk;
    private final Path log;

    private Process process;

    Node(Path launcher, Path work, String name, int firstPort) {
        this.launcher = launcher;
        this.name = name;
        disk = work.resolve(name);
        data = disk.resolve("data");
        log = work.resolve(name + ".err");
        port = firstPort;
        httpPort = firstPort + 1;
        amqpPort = firstPort + 2;
        msmqPort = firstPort + 3;
        smtpPort = firstPort + 4;
    }

    /** The name under which another reaches it over MSMQ's protocols. */
    String alias() {
        return name + "-win";
    }

    String srmpUrl() {
        return "http://" + alias() + ":" + httpPort;
    }

    void configure(Node msmqPeer) throws IOException {
        Files.writeString(Files.createDirectory(data).resolve("lanner.toml"), """
                name = "%s"
                port = %d
                http-port = %d
                amqp-port = %d
                msmq-port = %d
                msmq-names = "%s"
                srmp-url = "%s"
                msmq-peers = "%s=127.0.0.1:%d"
                """.formatted(
                name, port, httpPort, amqpPort, msmqPort, alias(), srmpUrl(), msmqPeer.alias(), msmqPeer.msmqPort));
    }

    void start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "serve", "--data", data.toString())
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        // Otherwise the collector leaves some dead objects in place, and they would be counted.
        builder.environment().put("JAVA_OPTS", "-Xmx256m -XX:MarkSweepDeadRatio=0");
        process = builder.start();
        assertThat(process.inputReader(UTF_8).readLine())
                .as(name + " says: " + Files.readString(log))
                .startsWith("ready");
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void checkSound() throws IOException {
        assertThat(process.isAlive())
                .as(name + " runs. It said: " + Files.readString(log))
                .isTrue();
        // Vert.x logs a failure for a connection that comes in the moment between its bind and its first worker.
        assertThat(Files.readString(log)
                        .replaceAll(".*IllegalStateException\n.*VertxEventLoopGroup.next.*\n(\tat .*\n)*", "")
                        .lines())
                .noneMatch(line ->
                        (line.contains(" ERROR ") && !line.contains("free some space")) || line.startsWith("\tat "));
    }

    QueueManager connect() {
        return QueueManager.connect(data, ConnectOptions.defaults().withReconnectTimeout(Duration.ofMinutes(2)));
    }

    String token() throws IOException {
        return Files.readString(data.resolve("owner.token")).strip();
    }

    /** To its last byte. */
    void fillDisk() throws IOException {
        long most = Files.getFileStore(disk).getUsableSpace() * 9 / 10;
        outputOf(
                "sh",
                "-c",
                "fallocate -l " + most + " \"$0\"; cat /dev/zero >> \"$0\"",
                disk.resolve("filler").toString());
    }

    void freeDisk() throws IOException {
        Files.delete(disk.resolve("filler"));
    }

    Map<Resource, Long> measure() throws IOException {
        String pid = Long.toString(process.pid());
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        // It collects first, and counts only what is live.
        String[] histogram = outputOf(jcmd, pid, "GC.class_histogram").strip().split("\\s+", -1);
        FileStore store = Files.getFileStore(disk);
        return new EnumMap<>(Map.of(
                Resource.HEAP,
                Long.parseLong(histogram[histogram.length - 1]) >> 20,
                Resource.THREADS,
                (long) new File("/proc/" + pid + "/task").list().length,
                Resource.FILES,
                (long) new File("/proc/" + pid + "/fd").list().length,
                Resource.DISK,
                (store.getTotalSpace() - store.getUnallocatedSpace()) >> 20));
    }

    private static String outputOf(String... command) throws IOException {
        return new String(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }
}
