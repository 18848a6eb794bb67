package io.lanner.http;

import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Work;
import io.lanner.gateway.json.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Commits a {@link TransactionStream}, at once or in two phases. */
final class StreamedTransactionApi {
    /** What a key notes of a transaction that sends nothing. */
    private static final MessageId NO_MESSAGE = new MessageId(new UUID(0, 0), 0);

    private final Leases leases;

    StreamedTransactionApi(Leases leases) {
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.addRaw(POST, "/api/transactions/stream", this::transact);
        routes.add(POST, "/api/prepared/decide", StreamedTransactionApi::decide);
    }

    /** In the form in which an administrator's {@code resolve} looks it up. */
    private static String xid(String text) {
        return Values.notEmpty(text.strip()).toLowerCase(Locale.ROOT);
    }

    private Runnable transact(Exchange exchange, Fields query, Fields headers) {
        String xid = query.parsed("prepare", StreamedTransactionApi::xid).orElse(null);
        IdempotencyKey key = IdempotencyKey.of(exchange);
        Optional<String> keyPath = query.parsed("keyQueue", Address::parse).map(Address::toString);
        return () -> {
            Gate gate = exchange.pool().leasing.gate();
            new TransactionStream(exchange, gate)
                    .read(content -> exchange.after(
                            end(exchange, gate, content, keyPath.orElse(content.firstPath()), key, xid),
                            sent -> exchange.answer(200, sent::writeAll)));
        };
    }

    private CompletableFuture<Sent> end(
            Exchange exchange,
            Gate gate,
            TransactionStream.Content content,
            String keyPath,
            @Nullable IdempotencyKey key,
            @Nullable String xid) {
        Work work = content.work();
        String request = content.fingerprint() + " " + key + " " + xid;
        Optional<CompletableFuture<Sent>> earlier =
                content.leases().stream().findFirst().flatMap(id -> leases.repeat(exchange, id, request));
        if (earlier.isPresent()) {
            work.abort();
            return earlier.get();
        }
        IdempotencyKey guard = keyPath.isEmpty() ? null : key;
        List<Leases.Lease> held;
        try {
            held = content.leases().stream().map(id -> leases.get(exchange, id)).toList();
            if (guard != null) {
                guard.guard(
                        work,
                        keyPath,
                        content.ids().isEmpty() ? NO_MESSAGE : content.ids().get(0));
            }
        } catch (Problem gone) {
            work.abort();
            if (guard == null) {
                throw gone;
            }
            return outcomeUnder(gate, keyPath, guard);
        } catch (RuntimeException tooLarge) {
            work.abort();
            throw tooLarge;
        }
        held.forEach(lease -> work.remove(lease.held));
        CompletableFuture<Sent> result = xid == null
                ? Sent.commit(work, content.ids())
                : work.prepare(xid).thenApply(done -> new Sent(content.ids(), false));
        return held.isEmpty()
                ? result
                : leases.endTogether(held, request, result, content.ids().size());
    }

    /** The key outlives a restart, so it tells what forgotten leases cannot. */
    private static CompletableFuture<Sent> outcomeUnder(Gate gate, String path, IdempotencyKey key) {
        return gate.beginBatch().recall(path, key.text(), key.sequence()).thenApply(receipt -> {
            if (receipt.behind()) {
                throw new Problem(
                        410,
                        ErrorCode.TRANSACTION_ABORTED,
                        "one of the leases has ended, and nothing was done under that key; receive its message again");
            }
            return new Sent(
                    NO_MESSAGE.equals(receipt.earlier())
                            ? List.of()
                            : List.of(Objects.requireNonNull(receipt.earlier())),
                    true);
        });
    }

    private static Runnable decide(Exchange exchange, Fields query, Fields body) {
        String xid = query.required("xid", StreamedTransactionApi::xid);
        Request.Decide.Decision decision = query.required(
                "decision",
                text -> Values.oneOf(
                        Map.of("commit", Request.Decide.Decision.COMMIT, "rollback", Request.Decide.Decision.ROLLBACK),
                        text));
        return () -> exchange.after(
                exchange.pool().leasing.gate().call(new Request.Decide(xid, decision), Reply.class),
                reply -> exchange.answer(
                        200,
                        json -> json.writeStringProperty("xid", xid)
                                .writeStringProperty(
                                        "forced",
                                        reply instanceof Reply.Text forced
                                                ? forced.text()
                                                        .replace("FORCED_", "")
                                                        .toLowerCase(Locale.ROOT)
                                                : null)));
    }
}
