package io.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.core.Limits;
import io.lanner.trigger.Action;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Posts a message to a URL. The headers' names are fixed and their values percent-encoded, so a message can add none. Thread-safe. */
final class Webhook {
    private static final Pattern MEDIA_TYPE =
            Pattern.compile("[\\w.+-]{1,100}/[\\w.+-]{1,100}(; ?charset=[\\w-]{1,40})?");

    /** It follows no redirect, so a message goes only where its administrator said. */
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Action.Webhook action;
    private final Duration timeout;

    Webhook(Action.Webhook action, Duration timeout) {
        this.action = action;
        this.timeout = timeout;
    }

    void post(String path, Message message) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(action.url()).POST(bodyOf(message));
        request.header(
                "Content-Type",
                MEDIA_TYPE.matcher(message.contentType()).matches()
                        ? message.contentType()
                        : "application/octet-stream");
        MessageFields.of(path, message).forEach((name, value) -> {
            if (!value.isEmpty()) {
                request.header("Lanner-" + name, encode(value));
            }
        });
        if (!message.headers().isEmpty()) {
            request.header(
                    "Lanner-Headers",
                    message.headers().entrySet().stream()
                            .map(header -> encode(header.getKey()) + "=" + encode(header.getValue()))
                            .collect(Collectors.joining("&")));
        }
        // The request's own timeout would not cover an answer whose body never ends, and sendAsync starts a thread on
        // two cores.
        FutureTask<HttpResponse<Void>> response =
                new FutureTask<>(() -> CLIENT.send(request.build(), HttpResponse.BodyHandlers.discarding()));
        CompletableFuture<Void> watchdog = new CompletableFuture<>();
        CompletableFuture<?> unused = watchdog.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((nothing, late) -> response.cancel(true));
        try {
            response.run();
            int status = response.get().statusCode();
            if (status < HttpURLConnection.HTTP_OK || status >= HttpURLConnection.HTTP_MULT_CHOICE) {
                throw new IOException("the " + action + " was answered with status " + status);
            }
        } catch (CancellationException e) {
            Thread.interrupted();
            throw new IOException("the " + action + " was not answered within " + timeout.toMillis() + " ms", e);
        } catch (ExecutionException e) {
            throw new IOException("the " + action + " failed: " + e.getCause(), e);
        } finally {
            watchdog.complete(null);
        }
    }

    private static HttpRequest.BodyPublisher bodyOf(Message message) {
        return message.bodySize() <= Limits.INLINE_BODY_BYTES
                ? HttpRequest.BodyPublishers.ofByteArray(message.bodyBytes())
                : HttpRequest.BodyPublishers.fromPublisher(
                        HttpRequest.BodyPublishers.ofInputStream(message::bodyStream), message.bodySize());
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
