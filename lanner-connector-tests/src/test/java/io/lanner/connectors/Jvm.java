package io.lanner.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.util.List;

/** A server in a process of its own, which says when it is ready. */
final class Jvm implements AutoCloseable {
    private final ProcessBuilder command;
    private Process process;

    Jvm(Class<?> main, String... arguments) throws IOException {
        command = command(main, List.of(arguments)).redirectError(ProcessBuilder.Redirect.INHERIT);
        start();
    }

    static ProcessBuilder command(Class<?> main, List<String> arguments) {
        ProcessBuilder command = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx600m",
                main.getName());
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        command.command().addAll(arguments);
        return command;
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void start() throws IOException {
        process = command.start();
        assertThat(process.inputReader(UTF_8).readLine()).startsWith("ready");
    }

    void killAndStart() throws IOException {
        close();
        start();
    }

    /** With SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
