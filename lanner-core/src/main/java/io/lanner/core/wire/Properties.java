package io.lanner.core.wire;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A message's optional properties. Each that is set is encoded as a tag (1 byte), a length (2) and a value. A reader
 * skips tags that it does not know.
 *
 * @param original what a gateway needs, beside the body, to hand the message on just as another protocol brought it
 */
public record Properties(
        String label,
        String contentType,
        String correlationId,
        String responseQueue,
        String administrationQueue,
        int appSpecific,
        int bodyType,
        Bytes extension,
        Map<String, String> headers,
        Bytes original) {
    public static final Properties NONE = new Properties("", "", "", "", "", 0, 0, Bytes.EMPTY, Map.of(), Bytes.EMPTY);

    private static final int LABEL = 1;
    private static final int CONTENT_TYPE = 2;
    private static final int CORRELATION_ID = 3;
    private static final int RESPONSE_QUEUE = 4;
    private static final int APP_SPECIFIC = 5;
    private static final int BODY_TYPE = 6;
    private static final int EXTENSION = 7;
    private static final int HEADER = 8;
    private static final int ADMINISTRATION_QUEUE = 9;
    private static final int ORIGINAL = 10;

    public Properties {
        checkLabel(label);
    }

    public Properties withCorrelation(String id) {
        return new Properties(
                label,
                contentType,
                id,
                responseQueue,
                administrationQueue,
                appSpecific,
                bodyType,
                extension,
                headers,
                original);
    }

    public Properties withQueues(String response, String administration) {
        return new Properties(
                label,
                contentType,
                correlationId,
                response,
                administration,
                appSpecific,
                bodyType,
                extension,
                headers,
                original);
    }

    public Properties withOriginal(Bytes other) {
        return new Properties(
                label,
                contentType,
                correlationId,
                responseQueue,
                administrationQueue,
                appSpecific,
                bodyType,
                extension,
                headers,
                other);
    }

    public Bytes encode() {
        Encoder out = new Encoder(64);
        putText(out, LABEL, label);
        putText(out, CONTENT_TYPE, contentType);
        putText(out, CORRELATION_ID, correlationId);
        putText(out, RESPONSE_QUEUE, responseQueue);
        putText(out, ADMINISTRATION_QUEUE, administrationQueue);
        putNumber(out, APP_SPECIFIC, appSpecific);
        putNumber(out, BODY_TYPE, bodyType);
        put(out, EXTENSION, extension);
        put(out, ORIGINAL, original);
        for (Map.Entry<String, String> header : headers.entrySet()) {
            Encoder pair = new Encoder(64).putBytes(text(header.getKey())).putBytes(text(header.getValue()));
            put(out, HEADER, pair.bytes());
        }
        if (out.length() > Limits.PROPERTY_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "the message's properties take " + out.length() + " bytes and the limit is " + Limits.PROPERTY_BYTES
                            + "; move the data into the body");
        }
        return out.bytes();
    }

    public static Properties decode(Bytes encoded) {
        if (encoded.length() == 0) {
            return NONE;
        }
        String label = "";
        String contentType = "";
        String correlationId = "";
        String responseQueue = "";
        String administrationQueue = "";
        int appSpecific = 0;
        int bodyType = 0;
        Bytes extension = Bytes.EMPTY;
        Bytes original = Bytes.EMPTY;
        Map<String, String> headers = new LinkedHashMap<>();
        for (Decoder in = new Decoder(encoded); in.hasMore(); ) {
            int tag = in.getByte();
            Bytes value = in.getRaw(in.getShort());
            switch (tag) {
                case LABEL -> label = Decoder.text(value);
                case CONTENT_TYPE -> contentType = Decoder.text(value);
                case CORRELATION_ID -> correlationId = Decoder.text(value);
                case RESPONSE_QUEUE -> responseQueue = Decoder.text(value);
                case ADMINISTRATION_QUEUE -> administrationQueue = Decoder.text(value);
                case APP_SPECIFIC -> appSpecific = new Decoder(value).getInt();
                case BODY_TYPE -> bodyType = new Decoder(value).getInt();
                case EXTENSION -> extension = value;
                case ORIGINAL -> original = value;
                case HEADER -> {
                    Decoder pair = new Decoder(value);
                    headers.put(pair.getString(), pair.getString());
                }
                default -> {} // From a later version.
            }
        }
        return new Properties(
                label,
                contentType,
                correlationId,
                responseQueue,
                administrationQueue,
                appSpecific,
                bodyType,
                extension,
                Collections.unmodifiableMap(headers),
                original);
    }

    /** Fails where {@link #decode} would, and seldom makes an object on the way. */
    public static void check(Bytes encoded) {
        for (Decoder in = new Decoder(encoded); in.hasMore(); ) {
            int tag = in.getByte();
            Bytes value = in.getRaw(in.getShort());
            if (tag == LABEL && value.length() > Limits.MESSAGE_LABEL_CHARS) {
                checkLabel(Decoder.text(value));
            } else if (tag == APP_SPECIFIC || tag == BODY_TYPE) {
                new Decoder(value).getInt();
            } else if (tag == HEADER) {
                Decoder pair = new Decoder(value);
                pair.getBytes();
                pair.getBytes();
            }
        }
    }

    /** Empty if there is none. */
    static Bytes correlationIdIn(Bytes encoded) {
        return find(CORRELATION_ID, encoded);
    }

    /** Empty if there is none. */
    public static String responseQueueIn(Bytes encoded) {
        Bytes found = find(RESPONSE_QUEUE, encoded);
        return found.length() == 0 ? "" : Decoder.text(found);
    }

    private static Bytes find(int wanted, Bytes encoded) {
        Bytes found = Bytes.EMPTY;
        for (Decoder in = new Decoder(encoded); in.hasMore(); ) {
            int tag = in.getByte();
            Bytes value = in.getRaw(in.getShort());
            found = tag == wanted ? value : found;
        }
        return found;
    }

    public static String checkLabel(String label) {
        return Limits.checkLength(label, Limits.MESSAGE_LABEL_CHARS, "the message's label", ErrorCode.LABEL_TOO_LONG);
    }

    private static void putText(Encoder out, int tag, String value) {
        if (!value.isEmpty()) {
            put(out, tag, text(value));
        }
    }

    private static Bytes text(String value) {
        return Bytes.of(Texts.utf8(value, "a property of the message"));
    }

    private static void putNumber(Encoder out, int tag, int value) {
        if (value != 0) {
            out.putByte(tag).putShort(Integer.BYTES).putInt(value);
        }
    }

    private static void put(Encoder out, int tag, Bytes value) {
        if (value.length() > 0) {
            out.putByte(tag).putShort(value.length()).putRaw(value);
        }
    }
}
