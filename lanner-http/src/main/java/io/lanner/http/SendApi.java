package io.lanner.http;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.client.Keys;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Work;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends one message, or a batch. */
final class SendApi {
    private SendApi() {}

    static void addTo(Routes routes) {
        routes.addRaw(POST, "/api/messages", SendApi::send);
        routes.add(POST, "/api/messages/batch", SendApi::sendBatch);
        routes.add(GET, "/api/destination", SendApi::checkDestination);
        routes.add(GET, "/api/key", SendApi::showKey);
    }

    private static Runnable showKey(Exchange exchange, Fields query, Fields body) {
        Request.GetMark ask = new Request.GetMark(query.address("queue"), query.required("key", Keys::ofMessage));
        return () -> exchange.after(
                exchange.pool().sending.gate().call(ask, Reply.Marked.class),
                reply -> exchange.answer(
                        200,
                        json -> json.writeNumberProperty(
                                "sequence", reply.mark().position())));
    }

    private static Runnable checkDestination(Exchange exchange, Fields query, Fields body) {
        EnterpriseRequest.CheckDestination check =
                new EnterpriseRequest.CheckDestination(query.address("queue"), false);
        return () -> exchange.after(
                exchange.pool().sending.gate().call(check, Reply.Done.class), done -> exchange.answerNothing());
    }

    /** Only a lone express message is answered before it is on disk. */
    static int statusOf(Message lone, @Nullable IdempotencyKey key) {
        return lone.isExpress() && key == null ? 202 : 201;
    }

    private static Runnable send(Exchange exchange, Fields query, Fields headers) {
        String path = query.address("queue");
        MessageBuilder message = Message.builder()
                .contentType(Objects.requireNonNullElse(exchange.request.getHeader(HttpHeaders.CONTENT_TYPE), ""));
        if (!headers.isEmpty()) {
            Draft.readProperties(headers, message);
        }
        return new Posting(exchange, path, message.build())::start;
    }

    private static Runnable sendBatch(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        List<Draft> drafts = body.objects("messages", fields -> Draft.read(path, fields));
        IdempotencyKey key = IdempotencyKey.of(exchange);
        return () -> {
            if (drafts.isEmpty()) {
                throw Problem.invalid("a batch needs at least one of messages");
            }
            int status = drafts.size() == 1 ? statusOf(drafts.get(0).message(), key) : 201;
            Gate gate = exchange.pool().sending.gate();
            exchange.whenClear(gate, () -> {
                Work work = gate.beginBatch();
                exchange.after(
                        Sent.commit(work, Sent.stage(work, drafts, key)),
                        sent -> exchange.answer(status, sent::writeAll));
            });
        };
    }
}
