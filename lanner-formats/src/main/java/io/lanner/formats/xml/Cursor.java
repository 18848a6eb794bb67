package io.lanner.formats.xml;

import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Refusal;
import java.io.StringReader;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks through the elements of one document, within limits that keep the parser's work linear. */
final class Cursor {
    /** The parser searches those in scope one by one. */
    private static final int MAX_NAMESPACES = 256;

    /** The parser's table of names is slow if many of them collide. */
    private static final int MAX_NAMES = 4096;

    private static final int MAX_NAME_CHARS = 1024;

    private final XMLStreamReader parser;
    private final Set<String> names = new HashSet<>();
    private int namespaces;
    private int depth;

    /** Starts at the root. */
    Cursor(byte[] body) {
        try {
            parser = Parser.FACTORY.createXMLStreamReader(new StringReader(Shield.apply(Prolog.decode(body))));
        } catch (XMLStreamException e) {
            throw Parser.malformed(e);
        }
        nextChild(null);
    }

    String name() {
        return parser.getLocalName();
    }

    String namespace() {
        return orEmpty(parser.getNamespaceURI());
    }

    int line() {
        return parser.getLocation().getLineNumber();
    }

    int attributeCount() {
        return parser.getAttributeCount();
    }

    String attributeName(int index) {
        return parser.getAttributeLocalName(index);
    }

    String attributeNamespace(int index) {
        return orEmpty(parser.getAttributeNamespace(index));
    }

    String attributeValue(int index) {
        return Shield.remove(parser.getAttributeValue(index));
    }

    /** The value of {@code xsi:nil} or {@code xsi:type}. */
    @Nullable
    String instanceAttribute(String name) {
        String value = attributeCount() == 0 ? null : parser.getAttributeValue(XmlNames.XSI, name);
        return value == null ? null : Shield.remove(value).trim();
    }

    String namespaceOf(String prefix) {
        return orEmpty(parser.getNamespaceURI(prefix));
    }

    /**
     * Moves to the next child of the open element, or to its end and returns false.
     *
     * @param text takes the text on the way. Without it, any but white space is refused
     */
    boolean nextChild(@Nullable StringBuilder text) {
        while (true) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                return event == XMLStreamConstants.START_ELEMENT;
            } else if (isText(event) && text != null) {
                text.append(Shield.remove(parser.getText()));
            } else if (isText(event)
                    && !parser.isWhiteSpace()
                    && !Shield.remove(parser.getText()).isBlank()) {
                throw new Refusal("there is text where elements belong; see @XmlText, or @XmlElement for a bare list");
            }
        }
    }

    /** Reads the open element to its end. */
    String text() {
        String first = "";
        StringBuilder rest = null; // Only where a comment splits the text.
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                throw new Refusal("there are elements where a single value belongs");
            } else if (isText(event) && first.isEmpty()) {
                first = parser.getText();
            } else if (isText(event)) {
                rest = (rest == null ? new StringBuilder() : rest).append(parser.getText());
            }
        }
        return Shield.remove(rest == null ? first : first + rest);
    }

    void skip() {
        for (int open = depth; depth >= open; ) {
            next();
        }
    }

    /** Checks what follows the root. */
    void finish() {
        while (next() != XMLStreamConstants.END_DOCUMENT) {
            // The parser allows only comments and the like here.
        }
    }

    private int next() {
        int event;
        try {
            event = parser.next();
        } catch (XMLStreamException e) {
            throw Parser.malformed(e);
        }
        if (event == XMLStreamConstants.START_ELEMENT) {
            onStart();
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
            namespaces -= parser.getNamespaceCount();
        } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            count(parser.getPITarget());
        }
        return event;
    }

    private void onStart() {
        Limits.checkDepth(++depth);
        namespaces += parser.getNamespaceCount();
        if (namespaces > MAX_NAMESPACES) {
            throw new Refusal("more than " + MAX_NAMESPACES + " namespaces are declared at once");
        }
        count(name());
        for (int i = 0; i < attributeCount(); i++) {
            count(attributeName(i));
        }
        for (int i = 0; i < parser.getNamespaceCount(); i++) {
            checkLength(orEmpty(parser.getNamespaceURI(i)));
            String prefix = orEmpty(parser.getNamespacePrefix(i));
            // .NET numbers a new prefix for each xsi:type, so those must not count as names. They cannot collide much.
            if (!isNumbered(prefix)) {
                count(prefix);
            }
        }
    }

    private static boolean isNumbered(String prefix) {
        return prefix.length() <= 8
                && prefix.startsWith("q")
                && prefix.chars().skip(1).allMatch(c -> c >= '0' && c <= '9');
    }

    private void count(String name) {
        checkLength(name);
        if (names.add(name) && names.size() > MAX_NAMES) {
            throw new Refusal("it has more than " + MAX_NAMES + " different names");
        }
    }

    static void checkLength(String name) {
        if (name.length() > MAX_NAME_CHARS) {
            throw new Refusal("a name has more than " + MAX_NAME_CHARS + " characters");
        }
    }

    private static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
