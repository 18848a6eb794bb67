package io.lanner.http;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.MessageJson;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One message on its way out: as JSON, or as its body with the properties in headers. */
final class Showing {
    /** Any other type is told only in Lanner-Content-Type, where it is encoded. */
    private static final Pattern SAFE_TYPE =
            Pattern.compile("[\\w.+-]{1,100}/[\\w.+-]{1,100}(; ?[\\w-]{1,40}=[\\w.+-]{1,100}){0,4}");

    /** The part that is being written, and the next. */
    private static final int STREAM_BYTES = 3 * Protocol.BODY_PART_BYTES;

    /** Turns each part of a large body into what is written for it. */
    private interface Coding {
        Buffer apply(Bytes part, boolean last);
    }

    private final Exchange exchange;
    private final Gate gate;
    private final Found found;

    Showing(Exchange exchange, Gate gate, Found found) {
        this.exchange = exchange;
        this.gate = gate;
        this.found = found;
    }

    /** A large body is left out. */
    static JsonLines.Content json(Found found, MessageJson writer) {
        return json -> {
            if (found.isLarge()) {
                MessageJson.writeProperties(found.message(), found.bodyLength(), json);
            } else {
                writer.write(found.message(), json);
            }
        };
    }

    void show(Wanted wanted, @Nullable String lease) {
        if (wanted.selector() instanceof Selector.Unseen cursor) {
            exchange.request.response().putHeader("Lanner-Cursor", CursorToken.past(cursor, found.lookupId()));
        }
        if (wanted.json()) {
            showJson(lease);
        } else {
            showRaw(wanted.path(), lease);
        }
    }

    private void showRaw(String path, @Nullable String lease) {
        Map<String, String> headers = MessageHeaders.of(path, found);
        if (lease != null) {
            headers.put("Lanner-Lease", lease);
        }
        int headerBytes = headers.values().stream().mapToInt(String::length).sum();
        exchange.reserveAnswer(headerBytes + (found.isLarge() ? STREAM_BYTES : found.bodyLength()));
        String type = found.message().contentType();
        headers.put("Content-Type", SAFE_TYPE.matcher(type).matches() ? type : "application/octet-stream");
        headers.put("Content-Security-Policy", "sandbox; default-src 'none'");
        if (found.isLarge()) {
            stream(headers, found.bodyLength(), (part, last) -> bufferOf(part));
        } else {
            exchange.head(200).headers().addAll(headers);
            exchange.finish(bufferOf(found.body()));
        }
    }

    private void showJson(@Nullable String lease) {
        Buffer object = Json.render(json -> {
            if (lease != null) {
                json.writeStringProperty("lease", lease);
            }
            json(found, new MessageJson()).writeTo(json);
        });
        exchange.reserveAnswer(object.length() + (found.isLarge() ? STREAM_BYTES : 0));
        Map<String, String> headers = Map.of("Content-Type", "application/json");
        if (found.isLarge()) {
            Base64Body coding = new Base64Body(object);
            stream(headers, coding.lengthWith(found.bodyLength()), coding::next);
        } else {
            exchange.head(200).headers().addAll(headers);
            exchange.finish(object);
        }
    }

    /** The first part comes before the head, so that a failure to read it can still be told. */
    private void stream(Map<String, String> headers, long length, Coding coding) {
        exchange.after(gate.part(found, 0), first -> {
            exchange.head(200)
                    .putHeader(HttpHeaders.CONTENT_LENGTH, Long.toString(length))
                    .headers()
                    .addAll(headers);
            write(0, first, coding);
        });
    }

    /** Fetches each part while the one before is written, and no further ahead. */
    private void write(int number, Bytes part, Coding coding) {
        if ((number + 1L) * Protocol.BODY_PART_BYTES >= found.bodyLength()) {
            exchange.finish(coding.apply(part, true));
            return;
        }
        CompletableFuture<Bytes> next = gate.part(found, number + 1);
        exchange.write(
                coding.apply(part, false), () -> exchange.after(next, bytes -> write(number + 1, bytes, coding)));
    }

    private static Buffer bufferOf(Bytes bytes) {
        return Buffer.buffer(bytes.length()).appendBytes(bytes.array(), bytes.offset(), bytes.length());
    }
}
