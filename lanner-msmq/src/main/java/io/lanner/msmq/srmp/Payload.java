package io.lanner.msmq.srmp;

import static io.lanner.msmq.model.MalformedException.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.msmq.model.MsmqMessage;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a POST. Windows puts no line break before a delimiter, so no MIME library can split them; each is cut by its own length. */
record Payload(Bytes envelope, Bytes extension, Bytes body) {
    static final int MOST_BYTES = MsmqMessage.MOST_BYTES + 2 * Element.MOST_BYTES;
    static final String XML = "text/xml";

    private static final Pattern BOUNDARY =
            Pattern.compile("(?i);\\s*+boundary=(?:\"([^\"]{1,70})\"|([^;\\s\"]{1,70}))");
    private static final int PARTS = 16;
    private static final int HEADER_BYTES = 1024;

    static Payload read(String contentType, Bytes bytes) {
        if (!contentType.regionMatches(true, 0, "multipart/", 0, "multipart/".length())) {
            return new Payload(bytes, Bytes.EMPTY, Bytes.EMPTY);
        }
        Matcher boundary = BOUNDARY.matcher(contentType);
        check(boundary.find(), "the content type names no boundary");
        String delimiter = "--" + (boundary.group(1) != null ? boundary.group(1) : boundary.group(2));
        Map<String, Bytes> parts = new HashMap<>();
        int at = 0;
        for (int count = 0; ; count++) {
            String head = new String(
                    bytes.array(), bytes.offset() + at, Math.min(HEADER_BYTES, bytes.length() - at), ISO_8859_1);
            int start = head.startsWith("\r\n") ? 2 : 0;
            check(head.startsWith(delimiter, start), "a part does not end where its length says");
            if (head.startsWith("--", start + delimiter.length())) {
                break;
            }
            int end = head.indexOf("\r\n\r\n", start + delimiter.length());
            check(end >= 0 && count < PARTS, "a part's headers are too long, or there are too many parts");
            Map<String, String> headers = headersIn(head.substring(start + delimiter.length(), end));
            at += end + 4;
            int length = (int) Notation.number(headers.getOrDefault("content-length", "none"), bytes.length() - at);
            String role = count == 0
                    ? ""
                    : headers.getOrDefault("content-id", "")
                                    .replace("<", "")
                                    .split("@", 2)[0]
                                    .toLowerCase(Locale.ROOT) + "@";
            check(
                    parts.put(role, new Bytes(bytes.array(), bytes.offset() + at, length)) == null,
                    "two parts have the same role");
            at += length;
        }
        return new Payload(
                parts.getOrDefault("", Bytes.EMPTY),
                parts.getOrDefault("extension@", Bytes.EMPTY),
                parts.getOrDefault("body@", Bytes.EMPTY));
    }

    private static Map<String, String> headersIn(String lines) {
        Map<String, String> headers = new HashMap<>();
        lines.lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> headers.put(pair[0].strip().toLowerCase(Locale.ROOT), pair[1].strip()));
        return headers;
    }

    static String contentTypeFor(String boundary) {
        return "multipart/related; boundary=\"" + boundary + "\"; type=" + XML;
    }

    Bytes write(String boundary, UUID source) {
        Encoder out = new Encoder(envelope.length() + extension.length() + body.length() + 512);
        part(boundary, "Content-Type: text/xml; charset=UTF-8\r\nContent-Length: " + envelope.length(), envelope, out);
        attach(boundary, "body@" + source, body, out);
        if (extension.length() > 0) {
            attach(boundary, "extension@" + source, extension, out);
        }
        return out.putRaw(Bytes.of(("--" + boundary + "--\r\n").getBytes(ISO_8859_1)))
                .bytes();
    }

    private static void attach(String boundary, String id, Bytes content, Encoder out) {
        part(
                boundary,
                "Content-Type: application/octet-stream\r\nContent-Length: " + content.length() + "\r\nContent-Id: "
                        + id,
                content,
                out);
    }

    private static void part(String boundary, String headers, Bytes content, Encoder out) {
        out.putRaw(Bytes.of(("--" + boundary + "\r\n" + headers + "\r\n\r\n").getBytes(ISO_8859_1)))
                .putRaw(content);
    }
}
