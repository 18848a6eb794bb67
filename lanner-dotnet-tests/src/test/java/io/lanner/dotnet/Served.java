package io.lanner.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** {@code lanner serve} in a process of its own, on new ports at each start. */
final class Served implements AutoCloseable {
    final Path data;
    private final List<String> options;
    private Process process;

    Served(Path data, String... options) throws IOException {
        this.data = data;
        this.options = List.of(options);
        start();
    }

    void start() throws IOException {
        ProcessBuilder serve = Programs.command(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        serve.command().addAll(List.of("serve", "--port", "0", "--data", data.toString()));
        serve.command().addAll(options);
        process = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        assertThat(process.inputReader(UTF_8).readLine()).startsWith("ready");
    }

    int port() {
        return JsonMapper.shared()
                .readTree(data.resolve("endpoints.json"))
                .required("port")
                .asInt();
    }

    /** With SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
