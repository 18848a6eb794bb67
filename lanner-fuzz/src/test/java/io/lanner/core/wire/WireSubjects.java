package io.lanner.core.wire;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;
import static io.lanner.fuzz.RoundTrip.encoded;

import io.lanner.core.MessageQueueException;
import io.lanner.fuzz.RoundTrip;
import io.lanner.fuzz.Subject;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The clients' frames, and the message's encoding. */
public final class WireSubjects {
    private static final int LONGEST_FRAME = 4096;

    private WireSubjects() {}

    public static List<Subject> frames() {
        return List.of(
                Subject.ofBytes(
                        "Request.Frame",
                        new RoundTrip<>(Request.Frame::decode, frame -> content(frame::encode)),
                        () -> drawn(4, Samples::requests)
                                .flatMap(List::stream)
                                .map(request -> content(new Request.Frame(2, 1, request)::encode)
                                        .toArray())),
                Subject.ofBytes(
                        "Reply.Frame",
                        new RoundTrip<>(Reply.Frame::decode, frame -> content(frame::encode)),
                        () -> drawn(4, Samples::replies)
                                .flatMap(List::stream)
                                .map(reply -> content(new Reply.Frame(1, reply)::encode)
                                        .toArray())),
                Subject.ofBytes(
                        "FrameBuffer",
                        WireSubjects::stream,
                        () -> drawn(2, Samples::requests)
                                .map(requests -> encoded(out -> {
                                            out.putByte(requests.size());
                                            requests.forEach(request -> new Request.Frame(2, 1, request).encode(out));
                                        })
                                        .toArray())));
    }

    public static List<Subject> messages() {
        return List.of(
                Subject.ofBytes(
                        "Envelope",
                        new RoundTrip<>(Envelope::decode, Envelope::encode),
                        () -> drawn(16, Samples::envelope)
                                .map(envelope -> envelope.encode().toArray())),
                Subject.ofBytes(
                        "Terms",
                        new RoundTrip<>(
                                bytes -> Terms.decodeAny(new Decoder(bytes)), terms -> encoded(terms::encodeAny)),
                        () -> drawn(16, Samples::envelope)
                                .map(envelope ->
                                        encoded(envelope.terms()::encodeAny).toArray())),
                Subject.ofBytes(
                        "Properties",
                        WireSubjects::properties,
                        () -> drawn(8, Samples::properties)
                                .map(properties -> properties.encode().toArray())));
    }

    private static boolean properties(byte[] input) throws IllegalAccessException {
        boolean accepted = new RoundTrip<>(Properties::decode, Properties::encode).accepts(input);
        Bytes bytes = Bytes.of(input);
        claim(accepted || Samples.isRefused(() -> Properties.check(bytes)), "what passes the check can be received");
        if (accepted) {
            same(Properties.decode(bytes).correlationId(), Decoder.text(Properties.correlationIdIn(bytes)));
        }
        return accepted;
    }

    /** The first byte says in what pieces the rest arrives. */
    private static boolean stream(byte[] input) {
        FrameBuffer buffer = new FrameBuffer();
        int taken = 1;
        for (int at = 1; at < input.length; ) {
            int piece = Math.min(1 + (input[0] & 0xFF), input.length - at);
            buffer.room(piece).put(input, at, piece);
            at += piece;
            try {
                for (Bytes frame; (frame = buffer.next(LONGEST_FRAME)) != null; ) {
                    int start = taken + Integer.BYTES;
                    taken = start + ByteBuffer.wrap(input).getInt(taken);
                    same(Arrays.copyOfRange(input, start, taken), frame.toArray());
                }
            } catch (MessageQueueException e) {
                claim(
                        Integer.compareUnsigned(ByteBuffer.wrap(input).getInt(taken), LONGEST_FRAME) > 0,
                        "only a frame over the limit is refused");
                return refused(e);
            }
            same(at - taken, buffer.pendingBytes());
            claim(buffer.pendingBytes() < Integer.BYTES + buffer.announcedBytes(), "no whole frame is held back");
            if (at % 3 == 0) {
                buffer.trim();
            }
        }
        return buffer.pendingBytes() == 0;
    }

    private static <T> Stream<T> drawn(int count, Function<Samples, T> sample) {
        return LongStream.range(0, count).mapToObj(Samples::new).map(sample);
    }

    private static Bytes content(Consumer<Encoder> frame) {
        return new Decoder(encoded(frame)).getBytes();
    }
}
