package io.lanner;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.History;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Reads the export format, a message at a time. Its values are refused with an {@link IllegalArgumentException}. */
final class LineReader implements AutoCloseable {
    /** A larger body has to be Base64, which is streamed. */
    private static final int TEXT_CHARS = 16 << 20;

    private static final int READ_BYTES = 128 << 10;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(TEXT_CHARS)
                    .maxNameLength(Limits.PROPERTY_BYTES)
                    .build())
            .build();

    private final JsonParser json;
    private final Memo<String, Long> sent = new Memo<>(LineReader::millis);
    private final Memo<String, Long> arrived = new Memo<>(LineReader::millis);
    private final Memo<String, String> machines = new Memo<>(LineReader::checkMachine);
    private int lineNumber;

    LineReader(InputStream in) throws IOException {
        InputStream buffered = new BufferedInputStream(in, READ_BYTES);
        // Jackson reports a start that it cannot decode as it does a failed read, so the first read is made here.
        buffered.mark(Integer.BYTES);
        buffered.readNBytes(Integer.BYTES);
        buffered.reset();
        try {
            json = FACTORY.createParser(ObjectReadContext.empty(), buffered);
        } catch (JacksonIOException e) {
            throw notText(1, e);
        }
    }

    private MessageQueueException notText(int line, Exception cause) {
        lineNumber = line;
        return refusal("it is not text in UTF-8", cause);
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        boolean begun = false;
        String field = "";
        try {
            JsonToken start = json.nextToken();
            if (start == null) {
                return null;
            }
            begun = true;
            lineNumber = json.currentTokenLocation().getLineNr();
            if (start != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("each line has to be one JSON object");
            }
            Line line = new Line(lineNumber);
            for (String name; (name = json.nextName()) != null; field = "") {
                field = name;
                line.read(name, json.nextToken() == JsonToken.VALUE_NULL ? null : this);
            }
            line.finish();
            return line;
        } catch (JacksonIOException e) {
            if (e.getCause() instanceof CharConversionException) {
                throw notText(begun ? lineNumber : lineNumber + 1, e);
            }
            throw e.getCause();
        } catch (JacksonException e) {
            lineNumber = begun ? lineNumber : json.currentLocation().getLineNr();
            throw refusal(
                    "it is not whole JSON in UTF-8 ("
                            + Texts.cut(e.getOriginalMessage().replaceAll("(?s) \\(start marker.*", ""), 200) + ")",
                    e);
        } catch (IllegalArgumentException | MessageQueueException e) {
            throw refusal((field.isEmpty() ? "" : "'" + Texts.cut(field, 60) + "': ") + e.getMessage(), e);
        }
    }

    /** Names the line that was read last. */
    MessageQueueException refusal(String why, Exception cause) {
        return new MessageQueueException(
                ErrorCode.INVALID_PARAMETER, Texts.shown("line " + lineNumber + ": " + why), cause);
    }

    String text() {
        expect(json.currentToken() == JsonToken.VALUE_STRING, "a string");
        String text = json.getString();
        Texts.checkWhole(text, "the text");
        return text;
    }

    String text(int mostChars) {
        return Limits.checkLength(text(), mostChars, "it", ErrorCode.INVALID_PARAMETER);
    }

    /** As it is written, since a sender's own spelling is kept. */
    String address() {
        String text = text();
        if (!text.isEmpty()) {
            Address.parse(text);
        }
        return text;
    }

    String machine() {
        return machines.of(text());
    }

    private static String checkMachine(String name) {
        expect(name.isEmpty() || History.isMachine(name), "a machine's name");
        return name;
    }

    String subqueue() {
        String name = text();
        if (!name.isEmpty()) {
            Address.parse("queue;" + name);
        }
        return name;
    }

    long number(long least, long most) {
        boolean whole = json.currentToken() == JsonToken.VALUE_NUMBER_INT
                && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        if (!whole || json.getLongValue() < least || json.getLongValue() > most) {
            throw new IllegalArgumentException("it has to be a whole number from " + least + " to " + most);
        }
        return json.getLongValue();
    }

    int integer() {
        return (int) number(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    boolean flag() {
        expect(json.currentToken().isBoolean(), "true or false");
        return json.getBooleanValue();
    }

    long sentMs() {
        return sent.of(text());
    }

    long timeMs() {
        return arrived.of(text());
    }

    private static long millis(String text) {
        try {
            long ms = OffsetDateTime.parse(text).toInstant().toEpochMilli();
            if (ms >= 0 && ms <= History.LATEST_MS) {
                return ms;
            }
        } catch (DateTimeParseException | ArithmeticException noTime) {
            // The same advice serves both mistakes.
        }
        throw new IllegalArgumentException("it has to be a time such as 2030-01-31T09:30:00Z, from 1970 on");
    }

    <E extends Enum<E>> E named(Class<E> type) {
        String name = text().replace('-', '_');
        for (E each : type.getEnumConstants()) {
            if (each.name().equalsIgnoreCase(name)) {
                return each;
            }
        }
        throw new IllegalArgumentException("it has to be one of " + EnumSet.allOf(type));
    }

    int acknowledgeBits() {
        expect(json.currentToken() == JsonToken.START_ARRAY, "an array");
        int bits = 0;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            bits |= named(AcknowledgeType.class).bit();
        }
        return bits;
    }

    Map<String, String> pairs() {
        expect(json.currentToken() == JsonToken.START_OBJECT, "an object of strings");
        Map<String, String> pairs = new LinkedHashMap<>();
        long chars = 0;
        for (String name; (name = json.nextName()) != null; ) {
            json.nextToken();
            String value = text();
            expect(pairs.put(name, value) == null, "without repeated names");
            chars += name.length() + value.length() + 1;
            expect(chars <= Limits.PROPERTY_BYTES, "within the limit of 64 KiB for all properties");
        }
        return pairs;
    }

    Bytes bytes() {
        return Bytes.of(Base64.getDecoder().decode(text(2 * Limits.INLINE_BODY_BYTES)));
    }

    Body textBody(CRC32C checksum) {
        expect(json.currentToken() == JsonToken.VALUE_STRING, "a string; give JSON as text, and bytes as bodyBase64");
        byte[] bytes = Texts.utf8(json.getString(), "the text");
        checksum.update(bytes);
        return new Body.InMemory(Bytes.of(bytes));
    }

    Body binaryBody(CRC32C checksum) {
        expect(json.currentToken() == JsonToken.VALUE_STRING, "a string");
        BodySink sink = new BodySink();
        json.readBinaryValue(new CheckedOutputStream(sink, checksum));
        return sink.body();
    }

    private static void expect(boolean holds, String what) {
        if (!holds) {
            throw new IllegalArgumentException("it has to be " + what);
        }
    }

    @Override
    public void close() {
        json.close();
    }

    /** Keeps a small body in memory, and a large one in a file. */
    private static final class BodySink extends OutputStream {
        private final Encoder gathered = new Encoder(0);
        private @Nullable SpooledBody file;

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (gathered.length() > Limits.INLINE_BODY_BYTES) {
                spill();
            }
            gathered.putRaw(new Bytes(bytes, offset, length));
        }

        private SpooledBody spill() throws IOException {
            file = file == null ? new SpooledBody() : file;
            Limits.checkBody(file.size() + gathered.length());
            file.append(gathered.bytes());
            gathered.clear();
            return file;
        }

        Body body() {
            try {
                return file == null ? new Body.InMemory(gathered.bytes()) : spill();
            } catch (IOException e) {
                throw JacksonIOException.construct(e);
            }
        }
    }
}
