package io.lanner.core.address;

import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one format name, {@code KEYWORD=value}, without its prefix. */
final class FormatNames {
    static final String PREFIX = "FormatName:";
    static final String DIRECT_FORM = "DIRECT=OS:machine\\private$\\orders";
    static final String MULTICAST_FORM = "MULTICAST=234.1.1.1:8001";

    private static final String GUID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    private static final String[] KEYWORDS = {
        "DIRECT=", "PUBLIC=", "PRIVATE=", "MACHINE=", "CONNECTOR=", "DL=", "MULTICAST="
    };

    private FormatNames() {}

    static boolean startsWithKeyword(String text) {
        for (String keyword : KEYWORDS) {
            if (Ascii.startsWith(text, keyword)) {
                return true;
            }
        }
        return false;
    }

    static Address parse(String text) {
        if (!startsWithKeyword(text)) {
            throw new Malformed("it starts with none of " + String.join(" ", KEYWORDS), DIRECT_FORM);
        }
        int equals = text.indexOf('=');
        String value = text.substring(equals + 1);
        return switch (text.substring(0, equals).toUpperCase(Locale.ROOT)) {
            case "DIRECT" -> direct(value);
            case "PUBLIC" -> publicId(value);
            case "PRIVATE" -> privateId(value);
            case "MACHINE" -> machineQueue(value);
            case "CONNECTOR" -> new Address.Connector(guid(value));
            case "DL" -> distributionList(value);
            case "MULTICAST" -> multicast(value);
            default -> throw new IllegalStateException("a keyword has no reader: " + Quoting.quote(text));
        };
    }

    private static Address direct(String value) {
        if (Ascii.startsWith(value, "OS:") || Ascii.startsWith(value, "TCP:")) {
            return PathNames.parseDirect(value.substring(value.indexOf(':') + 1));
        }
        if (Ascii.startsWith(value, "HTTP:") || Ascii.startsWith(value, "HTTPS:")) {
            return new Address.Http(QueueUrls.canonical(value));
        }
        throw new Malformed("the protocol is not OS:, TCP:, HTTP:// or HTTPS://", DIRECT_FORM);
    }

    private static Address publicId(String value) {
        Suffixed queue = Suffixed.split(value, ';');
        return new Address.PublicId(guid(queue.stem()), isJournal(queue.suffix(), "PUBLIC=guid;JOURNAL"));
    }

    private static Address privateId(String value) {
        Suffixed queue = Suffixed.split(value.replace('\\', '/'), ';');
        Suffixed parts = Suffixed.split(queue.stem(), '/');
        UUID machine = guid(parts.stem());
        String number = parts.suffix();
        if (number == null || !Ascii.isHex(number, 8)) {
            throw new Malformed("the queue number is not 1 to 8 hex digits", "PRIVATE=guid\\0000000d");
        }
        boolean journal = isJournal(queue.suffix(), "PRIVATE=guid\\0000000d;JOURNAL");
        return new Address.PrivateId(machine, Integer.parseUnsignedInt(number, 16), journal);
    }

    private static Address machineQueue(String value) {
        Suffixed machine = Suffixed.split(value, ';');
        return new Address.MachineQueue(
                guid(machine.stem()), SystemKind.ofSuffix(machine.suffix(), "MACHINE=guid;DEADLETTER"));
    }

    private static Address distributionList(String value) {
        Suffixed list = Suffixed.split(value, '@');
        return new Address.DistributionList(guid(list.stem()), list.suffix());
    }

    private static Address multicast(String value) {
        Suffixed group = Suffixed.split(value, ':');
        String port = group.suffix();
        if (port == null) {
            throw new Malformed("the port is missing", MULTICAST_FORM);
        }
        return new Address.Multicast(group.stem(), Ascii.decimal(port));
    }

    private static boolean isJournal(@Nullable String suffix, String rightForm) {
        if (suffix != null && !Ascii.is(suffix, SystemKind.JOURNAL.suffix())) {
            throw new Malformed("only ;JOURNAL may follow an id", rightForm);
        }
        return suffix != null;
    }

    /** Checks the shape first, since {@link UUID#fromString} also accepts short groups and signs. */
    private static UUID guid(String text) {
        boolean shaped = text.length() == GUID_SHAPE.length();
        for (int i = 0; shaped && i < text.length(); i++) {
            shaped = GUID_SHAPE.charAt(i) == '-' ? text.charAt(i) == '-' : Ascii.isHexDigit(text.charAt(i));
        }
        if (!shaped) {
            throw new Malformed(Quoting.quote(text) + " is not a GUID", GUID_SHAPE + " in hex, without braces");
        }
        return UUID.fromString(text);
    }
}
