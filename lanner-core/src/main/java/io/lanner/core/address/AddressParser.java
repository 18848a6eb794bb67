package io.lanner.core.address;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;

/**
 * Tells path names, format names and labels apart, and words the error.
 *
 * <p>Every short command parses an address as it starts. So this package avoids what is slow to load or link: regular
 * expressions, streams, lambdas, {@code String.format}, and the generated methods of records.
 */
final class AddressParser {
    static final String LABEL_PREFIX = "Label:";
    static final String LIST_PREFIX = "List:";

    private AddressParser() {}

    static Address parse(String text) {
        boolean prefixed = Ascii.startsWith(text, FormatNames.PREFIX);
        boolean formatName = prefixed || FormatNames.startsWithKeyword(text);
        try {
            Names.checkLength(
                    "address", text, Address.MAX_TEXT_LENGTH, formatName ? FormatNames.DIRECT_FORM : PathNames.FORM);
            if (formatName) {
                String body = prefixed ? text.substring(FormatNames.PREFIX.length()) : text;
                return body.indexOf(',') < 0 ? FormatNames.parse(body) : AddressLists.parse(body);
            }
            if (Ascii.startsWith(text, LABEL_PREFIX)) {
                return new Address.Labelled(text.substring(LABEL_PREFIX.length()));
            }
            if (Ascii.startsWith(text, LIST_PREFIX)) {
                return new Address.NamedList(text.substring(LIST_PREFIX.length()));
            }
            return PathNames.parse(text);
        } catch (Malformed e) {
            throw new MessageQueueException(
                    formatName ? ErrorCode.ILLEGAL_FORMAT_NAME : ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                    Quoting.quote(text) + " is not a valid " + (formatName ? "format name: " : "queue path: ")
                            + e.getMessage());
        }
    }

    /** A path to port 1801 of a machine called "label" would be read as a label, so it becomes a direct name. */
    static String unambiguous(String path) {
        boolean looksPrefixed = Ascii.startsWith(path, LABEL_PREFIX)
                || Ascii.startsWith(path, LIST_PREFIX)
                || Ascii.startsWith(path, FormatNames.PREFIX);
        return looksPrefixed ? FormatNames.PREFIX + "DIRECT=OS:" + path : path;
    }
}
