package io.lanner.http;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Upload;
import io.lanner.gateway.Work;
import io.lanner.gateway.json.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads a transaction of any size from a request's body: lines of JSON, each for a lease, or for a message whose bytes follow. */
final class TransactionStream {
    /**
     * What was read. Its sends are in the work, and its leases are not yet.
     *
     * @param fingerprint tells a repeat from another request
     */
    record Content(Work work, List<UUID> leases, List<MessageId> ids, String firstPath, String fingerprint) {}

    /** Has to commit or abort the work. */
    interface Taker {
        void take(Content content);
    }

    private record Arriving(String path, Message message, Optional<MessageId> id, Upload body) {}

    private final Exchange exchange;
    private final Intake intake;
    private final Gate gate;
    private final Work work;
    private final Set<UUID> leases = new LinkedHashSet<>();
    private final List<MessageId> ids = new ArrayList<>();
    private final CRC32C checksum = new CRC32C();
    private Encoder line = new Encoder(0);
    private int longestLine;
    private @Nullable Arriving arriving;
    private long awaitedBytes;
    private String firstPath = "";
    private boolean taken;

    TransactionStream(Exchange exchange, Gate gate) {
        this.exchange = exchange;
        this.intake = new Intake(exchange);
        this.gate = gate;
        this.work = gate.begin();
    }

    void read(Taker taker) {
        exchange.atEnd(delivered -> {
            if (arriving != null) {
                arriving.body().discard();
            }
            if (!taken) {
                work.abort();
            }
        });
        intake.start(this::onPiece, () -> {
            if (arriving != null || line.length() > 0) {
                throw Problem.invalid("the transaction ends inside a line or a message's body");
            }
            if (leases.isEmpty() && ids.isEmpty()) {
                throw Problem.invalid("a transaction needs leases, messages or both");
            }
            exchange.whenClear(gate, () -> {
                taken = true;
                String fingerprint = ids.size() + ":" + leases.size() + ":" + checksum.getValue();
                taker.take(new Content(work, List.copyOf(leases), ids, firstPath, fingerprint));
            });
        });
    }

    private void onPiece(Bytes piece) {
        byte[] bytes = piece.array();
        checksum.update(bytes, piece.offset(), piece.length());
        int end = piece.offset() + piece.length();
        for (int at = piece.offset(); at < end; ) {
            at = arriving == null ? readLine(bytes, at, end) : readBody(arriving, bytes, at, end);
        }
        if (gate.isCongested()) {
            intake.pause();
            gate.whenClear(intake::resume);
        }
    }

    private int readLine(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] != '\n') {
            at++;
        }
        line.putRaw(new Bytes(bytes, from, at - from));
        if (line.length() > Bounds.STREAM_LINE_BYTES) {
            throw new Problem(
                    413,
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "a line is over " + Bounds.STREAM_LINE_BYTES + " bytes; a body goes after its line, not in it");
        }
        if (line.length() > longestLine) {
            exchange.reserve(line.length() - longestLine);
            longestLine = line.length();
        }
        if (at == end) {
            return end;
        }
        if (line.length() > 0) {
            onLine(Fields.ofJson(line.bytes()));
            line = new Encoder(0);
        }
        return at + 1;
    }

    private void onLine(Fields fields) {
        Limits.checkTransaction(leases.size() + ids.size() + 2); // With this line, and room for a key.
        exchange.reserve(Bounds.STREAM_ENTRY_BYTES);
        if (fields.has("lease")) {
            if (!leases.add(fields.required("lease", Values::guid))) {
                throw Problem.invalid("a lease is named twice");
            }
            fields.finish();
            return;
        }
        String path = fields.address("queue");
        awaitedBytes = fields.number("bodySize", 0, Long.MAX_VALUE).orElseThrow(() -> fields.missing("bodySize"));
        Limits.checkBody(awaitedBytes);
        Optional<MessageId> id = fields.parsed("id", MessageId::parse);
        MessageBuilder builder = Message.builder().contentType("");
        Draft.readProperties(fields, builder);
        fields.finish();
        Arriving next = new Arriving(path, builder.build(), id, gate.upload());
        next.body().prepareFor(path, next.message().isEncrypted());
        arriving = next;
        sendIfWhole(next);
    }

    private int readBody(Arriving message, byte[] bytes, int from, int end) {
        int count = (int) Math.min(awaitedBytes, end - from);
        message.body().write(new Bytes(bytes, from, count));
        awaitedBytes -= count;
        sendIfWhole(message);
        return from + count;
    }

    private void sendIfWhole(Arriving message) {
        if (awaitedBytes == 0) {
            firstPath = ids.isEmpty() ? message.path() : firstPath;
            ids.add(work.send(
                    message.path(),
                    message.message(),
                    message.body(),
                    message.id().orElse(null)));
            arriving = null;
        }
    }
}
