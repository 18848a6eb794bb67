package io.lanner.msmq.srmp;

import static io.lanner.msmq.model.MalformedException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.model.MsmqMessage;
import io.lanner.msmq.model.MsmqMessage.Times;

/** Encodes an envelope as Windows lays it out, which a general XML writer would not. */
final class EnvelopeWriter {
    private static final String OBLIGATORY = " se:mustUnderstand=\"1\"";

    private final SrmpMessage srmp;
    private final MsmqMessage message;
    private final StringBuilder xml = new StringBuilder(1024);

    private EnvelopeWriter(SrmpMessage srmp) {
        this.srmp = srmp;
        this.message = srmp.message();
    }

    static Payload write(SrmpMessage srmp) {
        MsmqMessage.Content content = srmp.message().content();
        return new Payload(
                Bytes.of(new EnvelopeWriter(srmp).envelope().getBytes(UTF_8)), content.extension(), content.body());
    }

    private String envelope() {
        xml.append("<se:Envelope xmlns:se=\"" + SrmpMessage.SOAP + "\" xmlns=\"" + SrmpMessage.SRMP + "\"><se:Header>");
        nest("path", " xmlns=\"" + SrmpMessage.ROUTING + "\"" + OBLIGATORY, this::path);
        nest("properties", OBLIGATORY, () -> {
            value("expiresAt", deadline(message.times().toBeReceived()));
            value("sentAt", Notation.time(message.times().sent()));
        });
        MsmqMessage.Handling handling = message.handling();
        if (handling.recoverable() || handling.acknowledge() != 0) {
            nest("services", OBLIGATORY, this::services);
        }
        SrmpMessage.Stream stream = srmp.stream();
        MsmqMessage.Transactional transactional = message.transactional();
        if (stream != null && transactional != null) {
            nest("Stream", OBLIGATORY, () -> stream(stream, transactional.slot()));
        }
        receipts();
        nest("Msmq", " xmlns=\"" + SrmpMessage.MSMQ + "\"", this::msmq);
        return xml.append("</se:Header><se:Body></se:Body></se:Envelope>").toString();
    }

    private void path() {
        value("action", SrmpMessage.PREFIX + message.content().label());
        value("to", Notation.address(message.queues().destination()));
        if (!srmp.isReceipt()) {
            value("id", Notation.id(message.id()));
        }
        if (!message.queues().response().isEmpty()) {
            nest("rev", "", () -> value("via", Notation.address(message.queues().response())));
        }
        if (srmp.isReceipt()) {
            value("id", Notation.id(message.id()));
        }
    }

    private void services() {
        flag("durable", message.handling().recoverable());
        String sendTo = Notation.address(message.queues().administration());
        if (asksFor(AcknowledgeType.POSITIVE_ARRIVAL)) {
            nest("deliveryReceiptRequest", "", () -> value("sendTo", sendTo));
        }
        if (asksFor(AcknowledgeType.POSITIVE_RECEIVE) || asksFor(AcknowledgeType.NEGATIVE_RECEIVE)) {
            nest("commitmentReceiptRequest", "", () -> {
                value("sendTo", sendTo);
                flag("positiveOnly", asksFor(AcknowledgeType.POSITIVE_RECEIVE));
                flag("negativeOnly", asksFor(AcknowledgeType.NEGATIVE_RECEIVE));
            });
        }
    }

    private boolean asksFor(AcknowledgeType type) {
        return (message.handling().acknowledge() & type.bit()) != 0;
    }

    private void stream(SrmpMessage.Stream stream, Slot slot) {
        value("streamId", Notation.streamId(stream.source(), slot.sequence()));
        value("current", Long.toString(slot.number()));
        if (slot.number() > 1) {
            value("previous", Long.toString(slot.previous()));
        }
        if (!stream.receiptsTo().isEmpty()) {
            nest("start", "", () -> value("sendReceiptsTo", stream.receiptsTo()));
        }
    }

    private void receipts() {
        SrmpMessage.StreamReceipt receipt = srmp.receipt();
        if (receipt != null) {
            nest("streamReceipt", "", () -> {
                value("streamId", Notation.streamId(receipt.source(), receipt.sequence()));
                value("lastOrdinal", Long.toString(receipt.number()));
            });
        }
        SrmpMessage.Report report = srmp.report();
        Acknowledgment outcome = Acknowledgment.of(message.content().messageClass());
        boolean arrival = outcome == Acknowledgment.REACH_QUEUE;
        if (report != null) {
            nest(arrival ? "deliveryReceipt" : "commitmentReceipt", "", () -> {
                value(arrival ? "receivedAt" : "decidedAt", Notation.time(report.atSeconds()));
                if (!arrival) {
                    value("decision", outcome.isPositive() ? "positive" : "negative");
                }
                value("id", Notation.id(report.of()));
            });
        }
    }

    private void msmq() {
        MsmqMessage.Content content = message.content();
        value("Class", Integer.toString(content.messageClass()));
        value("Priority", Integer.toString(message.handling().priority()));
        flag("Journal", message.handling().journal());
        flag("DeadLetter", message.handling().deadLetter());
        value("Correlation", Notation.correlation(content.correlation()));
        value("App", Integer.toUnsignedString(content.appSpecific()));
        value("BodyType", Integer.toUnsignedString(content.bodyType()));
        value("HashAlgorithm", Integer.toUnsignedString(content.hashAlgorithm()));
        MsmqMessage.Transactional transactional = message.transactional();
        if (transactional != null) {
            nest("Eod", "", () -> {
                flag("First", transactional.slot().first());
                flag("Last", transactional.slot().last());
            });
        }
        value("SourceQmGuid", message.id().incarnation().toString());
        value("TTrq", deadline(message.times().toReachQueue()));
    }

    private String deadline(long seconds) {
        return Notation.time(
                seconds == Times.UNLIMITED
                        ? SrmpMessage.END_OF_TIME
                        : message.times().sent() + seconds);
    }

    private void nest(String name, String attributes, Runnable content) {
        xml.append('<').append(name).append(attributes).append('>');
        content.run();
        xml.append("</").append(name).append('>');
    }

    private void flag(String name, boolean set) {
        xml.append(set ? "<" + name + "/>" : "");
    }

    private void value(String name, String text) {
        nest(name, "", () -> text.codePoints().forEach(this::character));
    }

    private void character(int c) {
        check(
                (c >= ' ' || c == '\t' || c == '\n' || c == '\r') && c != 0xFFFE && c != 0xFFFF,
                "its label has a character that XML cannot hold");
        if (c == '<' || c == '>' || c == '&' || c == '\r') {
            xml.append("&#").append(c).append(';');
        } else {
            xml.appendCodePoint(c);
        }
    }
}
