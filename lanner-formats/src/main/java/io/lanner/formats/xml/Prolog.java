package io.lanner.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.Refusal;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Optional;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * How a document starts.
 *
 * @param declared whether it has an XML declaration
 * @param root the name of the root, or of the document type; empty if the root is in a namespace
 */
public record Prolog(Charset charset, boolean declared, String root) {
    /** How much of a body is looked at to tell what it is. */
    public static final int BYTES = 4096;

    /** Whether markup comes first, after any byte order mark and space. Cheap, since it loads no parser. */
    public static boolean startsWithMarkup(byte[] head) {
        for (byte each : head) {
            if ("\0\u00EF\u00BB\u00BF\u00FE\u00FF \t\r\n".indexOf(Byte.toUnsignedInt(each)) < 0) {
                return each == '<';
            }
        }
        return false;
    }

    /** Empty unless the bytes are XML as far as the root's start tag. */
    public static Optional<Prolog> of(byte[] head) {
        if (!startsWithMarkup(head)) {
            return Optional.empty();
        }
        try {
            Charset charset = charsetOf(head);
            // Decoded leniently, because the head may end within a character.
            String text = withoutMark(new String(head, charset));
            XMLStreamReader parser = Parser.FACTORY.createXMLStreamReader(new StringReader(text));
            boolean declared = parser.getVersion() != null;
            while (parser.next() != XMLStreamConstants.DTD && !parser.isStartElement()) {
                // Comments and processing instructions say nothing of the root.
            }
            String root = parser.isStartElement()
                    ? rootName(parser)
                    : ((XMLStreamReader2) parser).getDTDInfo().getDTDRootName();
            return Optional.of(new Prolog(charset, declared, root));
        } catch (XMLStreamException | Refusal notXml) {
            return Optional.empty();
        }
    }

    private static String rootName(XMLStreamReader parser) {
        return parser.getName().getNamespaceURI().isEmpty() ? parser.getLocalName() : "";
    }

    /** The text of a whole document. */
    static String decode(byte[] body) {
        return withoutMark(Conversions.decode(body, 0, body.length, charsetOf(body)));
    }

    public static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** From the byte order mark and the declaration. */
    private static Charset charsetOf(byte[] body) {
        // A COM string, which has no mark and is UTF-16 whatever it declares.
        if (body.length > 2 && body[0] == '<' && body[1] == 0 && body[2] != 0) {
            return UTF_16LE;
        }
        try {
            XMLStreamReader parser = Parser.FACTORY.createXMLStreamReader(new ByteArrayInputStream(body));
            String encoding = parser.getEncoding();
            parser.close();
            return Charset.forName(encoding);
        } catch (XMLStreamException e) {
            throw Parser.malformed(e);
        } catch (IllegalArgumentException e) {
            throw new Refusal("it declares an encoding that Java does not have", e);
        }
    }
}
