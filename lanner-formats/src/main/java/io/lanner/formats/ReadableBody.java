package io.lanner.formats;

import io.lanner.Message;
import io.lanner.formats.binary.StreamParser;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.xml.Prolog;
import java.io.IOException;
import java.util.Optional;

/** Shows a .NET body to a person, with no need of its classes. */
public final class ReadableBody {
    /** Enough for more than can be shown, at four bytes to a character. */
    private static final int XML_BYTES = 4 * (SafeText.MAX_CHARS + 2);

    private ReadableBody() {}

    /**
     * An XML body as its text, a binary one as indented text much like JSON, and an ActiveX one as its value. Empty for
     * any other, and for one that is damaged or over the limits. Control characters other than line feed and tab are
     * shown as escapes. Past 262,144 characters the text ends with a line that says so.
     */
    public static Optional<String> of(Message message) {
        SafeText out = new SafeText();
        try {
            if (new BinaryMessageFormatter().isBinary(message)) {
                new TreePrinter(out).print(StreamParser.parse(DotNetFormatter.bytesOf(message)), 0);
            } else if (new ActiveXMessageFormatter().isVariant(message)) {
                out.add(lines(TreePrinter.textOf(Variants.read(message.bodyType(), DotNetFormatter.bytesOf(message)))));
            } else if (XmlMessageFormatter.mayBeXml(message)) {
                return XmlMessageFormatter.prolog(message)
                        .map(start -> out.add(xml(message, start)).toString());
            } else {
                return Optional.empty();
            }
            return Optional.of(out.toString());
        } catch (Refusal unreadable) {
            return Optional.empty();
        } catch (IOException e) {
            throw DotNetFormatter.lost(e);
        }
    }

    private static String xml(Message message, Prolog start) {
        return lines(Prolog.withoutMark(new String(DotNetFormatter.head(message, XML_BYTES), start.charset())));
    }

    private static String lines(String text) {
        return text.replace("\r\n", "\n");
    }
}
