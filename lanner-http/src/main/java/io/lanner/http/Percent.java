package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Percent-encoding of UTF-8. The JDK's decoder replaces bad bytes, where a sender has to be told of them. */
final class Percent {
    private Percent() {}

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Each character of the text is one byte from the wire, so UTF-8 that was not encoded is understood too. */
    static String decode(String text) {
        if (isPlain(text)) {
            return text;
        }
        ByteBuffer bytes = ByteBuffer.allocate(text.length());
        try {
            int at = 0;
            while (at < text.length()) {
                boolean escape = text.charAt(at) == '%';
                bytes.put((byte) (escape ? HexFormat.fromHexDigits(text, at + 1, at + 3) : text.charAt(at)));
                at += escape ? 3 : 1;
            }
            return UTF_8.newDecoder().decode(bytes.flip()).toString();
        } catch (IllegalArgumentException | IndexOutOfBoundsException | CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not percent-encoded UTF-8; write a percent sign as %25", e);
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '%' || text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    static String encodePairs(Map<String, String> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> encode(pair.getKey()) + "=" + encode(pair.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** Reads {@code name=value&...}, where a plus is a space and a semicolon is no separator. */
    static Map<String, String> decodePairs(String text) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : text.replace('+', ' ').split("&", -1)) {
            int equals = pair.indexOf('=');
            String name = decode(equals < 0 ? pair : pair.substring(0, equals));
            if (!pair.isEmpty() && pairs.put(name, equals < 0 ? "" : decode(pair.substring(equals + 1))) != null) {
                throw new IllegalArgumentException("'" + name + "' is given twice");
            }
        }
        return pairs;
    }
}
