package io.lanner.msmq;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The specifications' examples. */
public final class Samples {
    private Samples() {}

    public static String text(String file) {
        try (InputStream in = Samples.class.getResourceAsStream("/samples/" + file)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] hex(String file) {
        return HexFormat.of().parseHex(text(file).replaceAll("\\s", ""));
    }

    /** The user message, with its body continued to the length that it states. */
    public static byte[] wholeMessage() {
        byte[] printed = hex("mqqb-frame7-user-message-truncated.hex");
        byte[] whole = Arrays.copyOf(printed, 2224);
        for (int at = printed.length; at < 2222; at += 2) {
            whole[at] = 'a';
        }
        return whole;
    }

    public static JsonNode expected(String file) {
        return JsonMapper.shared().readTree(text("expected.json")).required(file);
    }
}
