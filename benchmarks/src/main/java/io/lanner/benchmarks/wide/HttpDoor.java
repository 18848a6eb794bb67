package io.lanner.benchmarks.wide;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.load.Api;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The HTTP API, through the JDK's plain client on one connection. */
record HttpDoor(Api api) implements Door.WithAdministration {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String JSON_TYPE = "application/json";
    private static final String BYTES_TYPE = "application/octet-stream";
    private static final int BATCH = 1000;
    private static final int BATCH_BYTES = 4 << 20;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Leased(String lease, byte[] body) {}

    @Override
    public void sendOne(String queue, byte[] body) throws IOException {
        post("messages?queue=" + queue, BYTES_TYPE, body);
    }

    @Override
    public void sendAll(String queue, Texts texts, int count, Duration delay) throws IOException {
        int most = Math.min(BATCH, BATCH_BYTES / texts.bytes());
        for (int first = 0; first < count; first += most) {
            ObjectNode batch = JSON.createObjectNode();
            ArrayNode messages = batch.putArray("messages");
            for (int number = first; number < Math.min(count, first + most); number++) {
                messages.addObject()
                        .put("body", new String(texts.body(number), US_ASCII))
                        .put("delayMs", delay.toMillis());
            }
            post("messages/batch?queue=" + queue, JSON_TYPE, JSON.writeValueAsBytes(batch));
        }
    }

    @Override
    public void sendTogether(String queue, Texts texts, int count) throws IOException {
        HttpURLConnection request = api.open("POST", "transactions/stream");
        request.setDoOutput(true);
        request.setChunkedStreamingMode(64 << 10);
        byte[] line = JSON.writeValueAsBytes(Map.of("queue", queue, "bodySize", texts.bytes()));
        try (OutputStream out = request.getOutputStream()) {
            for (int number = 0; number < count; number++) {
                out.write(line);
                out.write('\n');
                out.write(texts.body(number));
            }
        }
        Api.answerTo(request);
    }

    @Override
    public void browse(String queue, Consumer<byte[]> reader) {
        String first = "messages?limit=" + BATCH + "&queue=" + queue;
        for (JsonNode page = JSON.readTree(api.get(first));
                !page.get("messages").isEmpty();
                page = JSON.readTree(
                        api.get(first + "&after=" + page.get("next").asString()))) {
            page.get("messages")
                    .forEach(message ->
                            reader.accept(message.get("body").asString().getBytes(US_ASCII)));
        }
    }

    @Override
    public void receiveAll(String queue, int count, Consumer<byte[]> reader) throws IOException {
        for (int i = 0; i < count; i++) {
            reader.accept(commit(lease(queue)));
        }
    }

    @Override
    public byte[] receiveByCorrelationId(String queue, String correlationId) throws IOException {
        return commit(lease(queue + "&correlationId=" + correlationId));
    }

    @Override
    public void relay(String from, String to, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            Leased taken = lease(from);
            Map<String, String> message = Map.of("queue", to, "body", new String(taken.body(), US_ASCII));
            post(
                    "transactions",
                    JSON_TYPE,
                    JSON.writeValueAsBytes(Map.of("leases", List.of(taken.lease()), "messages", List.of(message))));
        }
    }

    @Override
    public void moveMarked(String from, String to, int count) throws IOException {
        call("POST", "move?queue=" + from + "&to=" + to + "&header=" + MARK + "%3D" + MARKED);
    }

    @Override
    public void createAndDelete() throws IOException {
        call("PUT", "queue?queue=brief");
        call("DELETE", "queue?queue=brief");
    }

    @Override
    public void moveAll(String from, String to) throws IOException {
        call("POST", "move?queue=" + from + "&to=" + to);
    }

    @Override
    public void purge(String queue) throws IOException {
        call("POST", "queue/purge?queue=" + queue);
    }

    @Override
    public int countQueues() {
        int count = 0;
        for (JsonNode page = JSON.readTree(api.get("queues")); ; ) {
            count += page.get("queues").size();
            if (page.get("queues").isEmpty() || !page.hasNonNull("next")) {
                return count;
            }
            page = JSON.readTree(
                    api.get("queues?after=" + URLEncoder.encode(page.get("next").asString(), UTF_8)));
        }
    }

    private Leased lease(String selection) throws IOException {
        HttpURLConnection request = api.open("POST", "receive?timeout=1m&queue=" + selection);
        return new Leased(request.getHeaderField("Lanner-Lease"), Api.answerTo(request));
    }

    private byte[] commit(Leased taken) throws IOException {
        call("POST", "leases/" + taken.lease() + "/commit");
        return taken.body();
    }

    private void call(String method, String route) throws IOException {
        Api.answerTo(api.open(method, route));
    }

    private void post(String route, String type, byte[] body) throws IOException {
        HttpURLConnection request = api.open("POST", route);
        request.setRequestProperty("Content-Type", type);
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body);
        }
        Api.answerTo(request);
    }
}
