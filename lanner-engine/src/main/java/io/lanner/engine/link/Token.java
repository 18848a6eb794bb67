package io.lanner.engine.link;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * An invitation, as people pass it on.
 *
 * @param controllerDigest of the inviter's public key, so that the secret is shown to nobody else
 */
public record Token(String controllerDigest, UUID secret, List<String> addresses) {
    private static final String PREFIX = "lanner1_";
    private static final int LONGEST = 8192;

    public static String digest(Bytes bytes) {
        return Digests.hex(bytes);
    }

    public static String digest(UUID secret) {
        return digest(new Encoder(16).putUuid(secret).bytes());
    }

    public String text() {
        Encoder out = new Encoder(128).putBytes(Bytes.of(HexFormat.of().parseHex(controllerDigest)));
        out.putUuid(secret).putStrings(addresses);
        out.putInt(checksum(out.bytes()));
        return PREFIX
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(out.bytes().toArray());
    }

    /** White space and a byte order mark, which mail and editors add, are ignored. */
    public static Token parse(String typed) {
        String text = typed.length() > LONGEST ? "" : typed.replaceAll("(?U)[\\s\\uFEFF]", "");
        try {
            byte[] bytes =
                    Base64.getUrlDecoder().decode(text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : "");
            Decoder in = new Decoder(Bytes.of(bytes));
            Token token = new Token(
                    HexFormat.of().formatHex(in.getBytes().toArray()), in.getUuid(), in.getList(Decoder::getString));
            if (token.text().equals(text)) {
                return token;
            }
        } catch (IllegalArgumentException | MessageQueueException mistyped) {
            // Said below, as for a wrong checksum.
        }
        throw new MessageQueueException(
                ErrorCode.INVALID_PARAMETER,
                "the token is mistyped or cut short; copy the whole line that lanner invite printed");
    }

    private static int checksum(Bytes bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.array(), bytes.offset(), bytes.length());
        return (int) crc.getValue();
    }

    /** Leaves the secret out. */
    @Override
    public String toString() {
        return "Token" + addresses;
    }
}
