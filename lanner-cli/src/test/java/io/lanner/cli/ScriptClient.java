package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A script in {@code src/test/clients} that keeps one AMQP connection. It answers each line of JSON with another. */
final class ScriptClient implements Client {
    private final String script;
    private final Process process;
    private final PrintStream requests;

    ScriptClient(SpawnedServer server, Installed interpreter, String script) throws IOException {
        this.script = script;
        ProcessBuilder builder = interpreter.running(Installed.CLIENTS.resolve(script));
        builder.environment().put("AMQP_PORT", Integer.toString(server.amqpPort()));
        builder.environment().put("AMQP_PASSWORD", server.token());
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    }

    @Override
    public void send(String queue, Letter letter) throws IOException {
        assertThat(ask(Map.of("verb", "send", "queue", queue, "letter", letter)))
                .isEmpty();
    }

    @Override
    public Letter receive(String queue) throws IOException {
        return JsonMapper.shared().treeToValue(ask(Map.of("verb", "receive", "queue", queue)), Letter.class);
    }

    @Override
    public Letter reject(String queue) throws IOException {
        return JsonMapper.shared().treeToValue(ask(Map.of("verb", "reject", "queue", queue)), Letter.class);
    }

    private JsonNode ask(Map<String, Object> request) throws IOException {
        CompletableFuture<Void> watchdog = killIfSlow();
        requests.println(JsonMapper.shared().writeValueAsString(request));
        String answer = process.inputReader(UTF_8).readLine();
        watchdog.cancel(false);
        assertThat(answer).as("%s's answer to %s", script, request).isNotNull();
        return JsonMapper.shared().readTree(answer);
    }

    /** A test's timeout cannot interrupt a read from a pipe. */
    private CompletableFuture<Void> killIfSlow() {
        return CompletableFuture.runAsync(
                process::destroyForcibly,
                CompletableFuture.delayedExecutor(SpawnedServer.PATIENCE.toSeconds(), SECONDS));
    }

    @Override
    public void close() {
        CompletableFuture<Void> watchdog = killIfSlow();
        requests.println("{\"verb\":\"close\"}");
        int status = process.onExit().join().exitValue();
        watchdog.cancel(false);
        assertThat(status).as("%s's exit status", script).isZero();
    }
}
