package io.lanner.connectors;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** What mail and the bridge both make of a body. */
public final class Bodies {
    private Bodies() {}

    /** An idempotency key that differs if any of these does. */
    public static String keyOf(String kind, List<String> texts, byte[] body) {
        return kind + " "
                + HexFormat.of()
                        .formatHex(Digests.sha256(
                                new Encoder(256).putStrings(texts).bytes(), Bytes.of(body)));
    }

    /** Empty unless it is text, so that nothing is altered by being taken for that. */
    public static Optional<String> textIn(byte[] body, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(body)).toString());
        } catch (CharacterCodingException notText) {
            return Optional.empty();
        }
    }
}
