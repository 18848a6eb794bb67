package io.lanner.amqp;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.same;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.fuzz.Claims;
import io.lanner.fuzz.Subject;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;

/** An AMQP connection's bytes. The first says in what pieces they arrive, and whether the client has signed in. */
public final class WholeFramesSubject {
    private static final int HEADER_BYTES = 8;

    private WholeFramesSubject() {}

    public static Subject subject() {
        String frames = "414d515003010000" + "0000000c0201000000534145" + "0000000802000000";
        return Subject.ofBytes(
                "WholeFrames",
                WholeFramesSubject::passes,
                () -> Stream.of("03" + frames, "f0" + frames).map(HexFormat.of()::parseHex));
    }

    private static boolean passes(byte[] input) {
        boolean signedIn = input.length > 0 && input[0] < 0;
        EmbeddedChannel channel = new EmbeddedChannel(new WholeFrames(() -> signedIn));
        channel.config().setAllocator(new UnpooledByteBufAllocator(false));
        int passed = 1;
        int whole = 1;
        for (int at = 1; at < input.length && channel.isOpen(); ) {
            int piece = Math.min(1 + (input[0] & 0x7F), input.length - at);
            channel.writeInbound(Unpooled.wrappedBuffer(input, at, piece));
            at += piece;
            for (Bytes frames; (frames = channel.readInbound()) != null; passed += frames.length()) {
                same(Arrays.copyOfRange(input, passed, passed + frames.length()), frames.toArray());
                try {
                    WholeFrames.checkPerformatives(frames);
                } catch (MessageQueueException e) {
                    Claims.refused(e);
                }
            }
            boolean tooLong = false;
            while (at - whole >= HEADER_BYTES) {
                int size = ByteBuffer.wrap(input).getInt(whole);
                int length = size >= HEADER_BYTES && size <= WholeFrames.FRAME_BYTES ? size : HEADER_BYTES;
                tooLong = !signedIn && length > 4096;
                if (tooLong || at - whole < length) {
                    break;
                }
                whole += length;
            }
            same(whole, passed);
            claim(channel.isOpen() != tooLong, "just a stranger's long frame ends the connection");
        }
        channel.finishAndReleaseAll();
        return passed == input.length;
    }
}
