package io.lanner.core.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FramesTest {
    private final Samples samples = new Samples(1);

    @Test
    void everyRequestAndReplyDecodesToWhatWasEncoded() {
        for (int round = 0; round < 20; round++) {
            for (Request request : samples.requests()) {
                Request.Frame frame = new Request.Frame(samples.number(), samples.number(), request);
                Request.Frame decoded = Request.Frame.decode(content(frame::encode));
                Samples.assertSame(decoded, frame);
                assertThat(decoded.request()).hasSameClassAs(request);
            }
            for (Reply reply : samples.replies()) {
                Reply.Frame frame = new Reply.Frame(samples.number(), reply);
                Reply.Frame decoded = Reply.Frame.decode(content(frame::encode));
                Samples.assertSame(decoded, frame);
                assertThat(decoded.reply()).hasSameClassAs(reply);
            }
        }
    }

    @Test
    void aFrameThatIsCutShortIsAlwaysRefused() {
        for (Request request : samples.requests()) {
            assertThat(prefixes(content(new Request.Frame(1, 1, request)::encode)))
                    .allMatch(prefix -> Samples.isRefused(() -> Request.Frame.decode(prefix)));
        }
        for (Reply reply : samples.replies()) {
            assertThat(prefixes(content(new Reply.Frame(1, reply)::encode)))
                    .allMatch(prefix -> Samples.isRefused(() -> Reply.Frame.decode(prefix)));
        }
    }

    @Test
    void aGarbledFrameFailsOnlyWithLannersOwnError() {
        Set<Boolean> refused = new HashSet<>();
        for (int round = 0; round < 500; round++) {
            for (Request request : samples.requests()) {
                Bytes garbled = samples.garble(content(new Request.Frame(1, 1, request)::encode));
                refused.add(Samples.isRefused(() -> Request.Frame.decode(garbled)));
            }
            for (Reply reply : samples.replies()) {
                Bytes garbled = samples.garble(content(new Reply.Frame(1, reply)::encode));
                refused.add(Samples.isRefused(() -> Reply.Frame.decode(garbled)));
            }
        }
        assertThat(refused).containsOnly(true, false);
    }

    @Test
    void aDecodedReplySharesNoMemoryWithItsFrame() {
        for (Reply reply : samples.replies()) {
            Bytes frame = content(new Reply.Frame(1, reply)::encode);
            Reply decoded = Reply.Frame.decode(frame).reply();

            Arrays.fill(frame.array(), (byte) 0);

            Samples.assertSame(decoded, reply);
        }
    }

    @Test
    void everyErrorCodeHasANumberOfItsOwn() {
        assertThat(ErrorCode.values()).allMatch(code -> ErrorCode.of(code.number()) == code);
    }

    private static Stream<Bytes> prefixes(Bytes whole) {
        return IntStream.range(0, whole.length()).mapToObj(length -> new Bytes(whole.array(), whole.offset(), length));
    }

    private static Bytes content(Consumer<Encoder> frame) {
        Encoder out = new Encoder(1);
        frame.accept(out);
        Decoder in = new Decoder(out.bytes());
        Bytes content = in.getBytes();
        in.expectEnd();
        return content;
    }
}
