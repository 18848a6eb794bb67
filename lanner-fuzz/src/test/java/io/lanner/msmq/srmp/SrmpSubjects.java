package io.lanner.msmq.srmp;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.same;

import io.lanner.core.wire.Bytes;
import io.lanner.fuzz.Subject;
import io.lanner.msmq.Crossing;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import java.util.List;
import java.util.stream.Stream;

public final class SrmpSubjects {
    private static final String BOUNDARY = "b";

    private SrmpSubjects() {}

    public static List<Subject> all() {
        return List.of(
                Subject.ofBytes(
                        "EnvelopeReader",
                        input -> read(Payload.XML, input),
                        () -> seeds().map(payload -> payload.envelope().toArray())),
                Subject.ofBytes(
                        "Payload",
                        input -> read(Payload.contentTypeFor(BOUNDARY), input),
                        () -> seeds().map(payload ->
                                payload.write(BOUNDARY, Crossing.SOURCE).toArray())),
                Subject.ofText(
                        "Post.Target",
                        SrmpSubjects::target,
                        "https://till:8443/MSMQ/private$/q?a=b",
                        "http://[::1]/msmq\\q"));
    }

    private static Stream<Payload> seeds() {
        return Crossing.seeds(new MsmqMessage.Queues(
                        "DIRECT=http://hub/msmq/private$/q", "DIRECT=http://till/msmq/acks", "DIRECT=OS:till\\r"))
                .map(message -> message.transactional() != null
                        ? new SrmpMessage(
                                message,
                                true,
                                new SrmpMessage.Stream(Crossing.SOURCE, "http://till/msmq/o"),
                                null,
                                null)
                        : new SrmpMessage(
                                message,
                                true,
                                null,
                                new SrmpMessage.Report(5, message.id()),
                                new SrmpMessage.StreamReceipt(Crossing.SOURCE, 1, 2)))
                .map(EnvelopeWriter::write);
    }

    private static boolean read(String contentType, byte[] input) {
        SrmpMessage srmp;
        Payload written;
        try {
            srmp = EnvelopeReader.read(Payload.read(contentType, Bytes.of(input)));
            Crossing.check(srmp.message());
            written = EnvelopeWriter.write(srmp); // XML 1.1 can hold characters that it refuses.
        } catch (MalformedException e) {
            return false;
        }
        SrmpMessage again = EnvelopeReader.read(
                Payload.read(Payload.contentTypeFor(BOUNDARY), written.write(BOUNDARY, Crossing.SOURCE)));
        claim(
                again.message()
                        .content()
                        .body()
                        .hasSameContent(srmp.message().content().body()),
                "its body survives");
        same(srmp.message().content().label(), again.message().content().label());
        same(srmp.message().transactional(), again.message().transactional());
        same(srmp.receipt(), again.receipt());
        return true;
    }

    private static boolean target(String url) {
        try {
            claim(
                    Post.Target.of(url).pathAndQuery().chars().allMatch(c -> c > ' ' && c <= '~'),
                    "it cannot break a request's first line");
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }
}
