package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** {@code lanner send} and {@code lanner receive}. */
record CommandLineClient(Path data) implements Client {
    @Override
    public void send(String queue, Letter letter) {
        List<String> arguments = new ArrayList<>(List.of("send", queue));
        arguments.addAll(List.of("--content-type", letter.contentType()));
        arguments.addAll(List.of("--label", letter.label()));
        arguments.addAll(List.of("--priority", Integer.toString(letter.priority())));
        arguments.addAll(List.of("--correlation-id", letter.correlationId()));
        arguments.addAll(List.of("--response-queue", letter.responseQueue()));
        letter.headers().forEach((name, value) -> arguments.addAll(List.of("--header", name + "=" + value)));
        new Run(data, arguments.toArray(String[]::new))
                .input(new ByteArrayInputStream(letter.body()))
                .ok();
    }

    @Override
    public Letter receive(String queue) {
        return printedBy(new Run(data, "receive", queue, "--timeout", "30s", "--json"));
    }

    @Override
    public Letter reject(String queue) {
        return printedBy(new Run(data, "receive", queue, "--timeout", "30s", "--json", "--reject"));
    }

    private static Letter printedBy(Run run) {
        JsonNode json = run.result().succeeded().json().get(0);
        Map<String, String> headers = new HashMap<>();
        json.get("headers").forEachEntry((name, value) -> headers.put(name, value.asString()));
        return new Letter(
                json.has("body")
                        ? Letter.encode(json.get("body").asString().getBytes(UTF_8))
                        : json.get("bodyBase64").asString(),
                json.get("contentType").asString(),
                json.get("label").asString(),
                json.get("priority").asInt(),
                json.get("correlationId").asString(),
                json.get("responseQueue").asString(),
                headers);
    }
}
