package io.lanner.msmq.srmp;

import static io.lanner.msmq.model.MalformedException.check;

import io.lanner.core.MessageId;
import io.lanner.core.Texts;
import io.lanner.core.wire.Bytes;
import io.lanner.msmq.model.Fields;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.netty.buffer.Unpooled;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;

/** How an envelope writes its values. */
final class Notation {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT);
    private static final long LATEST = 0xFFFF_FFFFL;

    private Notation() {}

    private static <T> T read(String text, String what, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new MalformedException("'" + Texts.cut(text, 60) + "' is not " + what);
        }
    }

    static long seconds(String text) {
        long seconds =
                read(text, "a time", time -> LocalDateTime.parse(time, TIME)).toEpochSecond(ZoneOffset.UTC);
        return Math.max(0, Math.min(seconds, LATEST));
    }

    static String time(long seconds) {
        return TIME.format(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
    }

    static long number(String text, long most) {
        long number = read(text, "a number", Long::parseUnsignedLong);
        check(Long.compareUnsigned(number, most) <= 0, "a number is out of range");
        return number;
    }

    /** Of 32 bits, with or without a sign. */
    static int integer(String text) {
        return text.startsWith("-") ? read(text, "a number", Integer::parseInt) : (int) number(text, LATEST);
    }

    static UUID guid(String text) {
        return read(text, "a GUID", UUID::fromString);
    }

    static MessageId id(String text) {
        int at = text.indexOf('@');
        check(text.startsWith("uuid:") && at > 0, "a message's id is not uuid:NUMBER@GUID");
        return new MessageId(guid(text.substring(at + 1)), integer(text.substring("uuid:".length(), at)));
    }

    static String id(MessageId id) {
        return "uuid:" + Integer.toUnsignedString(id.counter()) + "@" + id.incarnation();
    }

    static SrmpMessage.StreamReceipt place(String streamId, String number) {
        int slash = streamId.indexOf('\\');
        check(streamId.startsWith("uid:") && slash > 0, "a stream's id is not uid:GUID\\NUMBER");
        return new SrmpMessage.StreamReceipt(
                guid(streamId.substring("uid:".length(), slash)),
                number(streamId.substring(slash + 1), -1),
                number(number, Long.MAX_VALUE));
    }

    static String streamId(UUID source, long sequence) {
        return "uid:" + source + "\\" + Long.toUnsignedString(sequence);
    }

    static MessageId correlation(String text) {
        byte[] bytes = read(text, "Base64", Base64.getDecoder()::decode);
        check(bytes.length == Fields.ID_BYTES, "a correlation id does not have 20 bytes");
        return new Fields(Bytes.of(bytes)).id();
    }

    static String correlation(MessageId id) {
        return Base64.getEncoder()
                .encodeToString(Fields.contentOf(Fields.write(id, Unpooled.buffer(Fields.ID_BYTES)))
                        .toArray());
    }

    static String formatName(String address) {
        String name = address.isEmpty()
                ? ""
                : address.startsWith(SrmpMessage.PREFIX)
                        ? address.substring(SrmpMessage.PREFIX.length()).strip()
                        : SrmpMessage.DIRECT + address;
        check(name.length() <= MsmqMessage.FORMAT_NAME_CHARS, "a queue's address is too long");
        return name;
    }

    static String address(String formatName) {
        return formatName.regionMatches(true, 0, SrmpMessage.DIRECT + "http", 0, SrmpMessage.DIRECT.length() + 4)
                        && formatName.startsWith(SrmpMessage.DIRECT)
                ? formatName.substring(SrmpMessage.DIRECT.length())
                : SrmpMessage.PREFIX + formatName;
    }
}
