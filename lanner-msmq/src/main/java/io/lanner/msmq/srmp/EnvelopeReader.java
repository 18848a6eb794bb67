package io.lanner.msmq.srmp;

import static io.lanner.msmq.model.MalformedException.check;
import static io.lanner.msmq.srmp.SrmpMessage.MSMQ;
import static io.lanner.msmq.srmp.SrmpMessage.ROUTING;
import static io.lanner.msmq.srmp.SrmpMessage.SOAP;
import static io.lanner.msmq.srmp.SrmpMessage.SRMP;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Envelope;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.lanner.msmq.model.MsmqMessage.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes an envelope, or throws a {@link MalformedException}. Elements that it has no use for are passed over. */
final class EnvelopeReader {
    private static final Element ABSENT = new Element("", "", "", List.of());
    private static final MessageId UNIDENTIFIED = new MessageId(MsmqMessage.NO_ID.incarnation(), 1);
    private static final String DEFAULT_PRIORITY = "3";

    private final Element header;
    private final Element path;
    private final Element services;
    private final Element msmq;
    private final Payload payload;

    private EnvelopeReader(Payload payload) {
        Element root = Element.parse(payload.envelope());
        check(root.namespace().equals(SOAP) && root.name().equals("Envelope"), "the payload is no SOAP envelope");
        this.payload = payload;
        this.header = root.get("Header");
        this.path = header.get(ROUTING, "path");
        this.services = orAbsent(header.find(SRMP, "services"));
        this.msmq = orAbsent(header.find(MSMQ, "Msmq"));
    }

    static SrmpMessage read(Payload payload) {
        return new EnvelopeReader(payload).message();
    }

    private static Element orAbsent(@Nullable Element element) {
        return element == null ? ABSENT : element;
    }

    private SrmpMessage message() {
        Element stream = header.find(SRMP, "Stream");
        Element receipt = header.find(SRMP, "streamReceipt");
        SrmpMessage.StreamReceipt place = stream == null
                ? null
                : Notation.place(
                        stream.get("streamId").text(), stream.get("current").text());
        MsmqMessage.Handling handling = new MsmqMessage.Handling(
                (int) Notation.number(msmq.textOf("Priority", DEFAULT_PRIORITY), Envelope.MAX_PRIORITY),
                services.has("durable") || stream != null,
                msmq.has("Journal"),
                msmq.has("DeadLetter"),
                acknowledge());
        boolean identified = !msmq.equals(ABSENT);
        MessageId written = Notation.id(path.get("id").text());
        MessageId id = identified
                ? new MessageId(
                        Notation.guid(msmq.textOf(
                                "SourceQmGuid", written.incarnation().toString())),
                        written.counter())
                : UNIDENTIFIED;
        MsmqMessage.Transactional transactional = stream == null || place == null
                ? null
                : new MsmqMessage.Transactional(slot(stream, place), 0, handling.deadLetter());
        Element start = stream == null ? null : stream.find("start");
        String receiptsTo = start == null ? "" : start.get("sendReceiptsTo").text();
        check(
                receiptsTo.isEmpty() || Notation.formatName(receiptsTo).matches("(?is)DIRECT=https?://.*"),
                "the address for receipts is no URL");
        return new SrmpMessage(
                new MsmqMessage(id, times(), handling, queues(), content(), transactional),
                identified,
                place == null ? null : new SrmpMessage.Stream(place.source(), receiptsTo),
                report(),
                receipt == null
                        ? null
                        : Notation.place(
                                receipt.get("streamId").text(),
                                receipt.get("lastOrdinal").text()));
    }

    private Slot slot(Element stream, SrmpMessage.StreamReceipt place) {
        check(place.number() > 0, "a stream's numbers start at 1");
        long previous =
                Notation.number(stream.textOf("previous", Long.toString(place.number() - 1)), place.number() - 1);
        Element inTransaction = msmq.find("Eod");
        return new Slot(
                place.sequence(),
                place.number(),
                previous,
                inTransaction == null || inTransaction.has("First"),
                inTransaction == null || inTransaction.has("Last"));
    }

    /** Beside {@code TTrq}, the expiry is that of the time to be received; alone, it is that of the time to reach the queue. */
    private Times times() {
        Element properties = header.get(SRMP, "properties");
        String expiry = properties.get("expiresAt").text();
        String sentAt = properties.textOf("sentAt", "");
        long sent = sentAt.isEmpty() ? System.currentTimeMillis() / 1000 : Notation.seconds(sentAt);
        return new Times(
                sent, span(sent, msmq.textOf("TTrq", expiry)), msmq.has("TTrq") ? span(sent, expiry) : Times.UNLIMITED);
    }

    private static long span(long sent, String until) {
        long end = Notation.seconds(until);
        return end == SrmpMessage.END_OF_TIME ? Times.UNLIMITED : Math.max(0, end - sent);
    }

    private int acknowledge() {
        Element commitment = orAbsent(services.find("commitmentReceiptRequest"));
        return (services.has("deliveryReceiptRequest") ? AcknowledgeType.POSITIVE_ARRIVAL.bit() : 0)
                | (commitment.has("positiveOnly") ? AcknowledgeType.POSITIVE_RECEIVE.bit() : 0)
                | (commitment.has("negativeOnly") ? AcknowledgeType.NEGATIVE_RECEIVE.bit() : 0);
    }

    /** As in Windows, the last address that is given takes both kinds of receipt. */
    private MsmqMessage.Queues queues() {
        String administration = "";
        for (Element service : services.children()) {
            administration = service.textOf("sendTo", administration);
        }
        String destination = Notation.formatName(path.get("to").text());
        check(!destination.isEmpty(), "the message names no destination");
        return new MsmqMessage.Queues(
                destination,
                Notation.formatName(administration),
                Notation.formatName(orAbsent(path.find("rev")).textOf("via", "")));
    }

    private MsmqMessage.Content content() {
        Element action = path.get("action");
        // Only one that has been laid out on lines of its own is trimmed, so that a label keeps its spaces.
        String text = action.rawText().startsWith(SrmpMessage.PREFIX) ? action.rawText() : action.text();
        String label = text.startsWith(SrmpMessage.PREFIX) ? text.substring(SrmpMessage.PREFIX.length()) : "";
        check(label.length() <= Limits.MESSAGE_LABEL_CHARS, "the label is too long");
        String correlation = msmq.textOf("Correlation", "");
        return new MsmqMessage.Content(
                label,
                (int) Notation.number(msmq.textOf("Class", "0"), 0xFFFF),
                correlation.isEmpty() ? MsmqMessage.NO_ID : Notation.correlation(correlation),
                Notation.integer(msmq.textOf("BodyType", "0")),
                Notation.integer(msmq.textOf("App", "0")),
                Notation.integer(msmq.textOf("HashAlgorithm", "0")),
                payload.extension(),
                payload.body());
    }

    private SrmpMessage.@Nullable Report report() {
        Element delivery = header.find(SRMP, "deliveryReceipt");
        Element receipt = delivery != null ? delivery : header.find(SRMP, "commitmentReceipt");
        return receipt == null
                ? null
                : new SrmpMessage.Report(
                        Notation.seconds(receipt.get(delivery != null ? "receivedAt" : "decidedAt")
                                .text()),
                        Notation.id(receipt.get("id").text()));
    }
}
