package io.lanner.msmq.srmp;

import static io.lanner.msmq.model.MalformedException.check;

import com.ctc.wstx.stax.WstxInputFactory;
import io.lanner.core.Texts;
import io.lanner.core.wire.Bytes;
import io.lanner.msmq.model.MalformedException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** An element of an envelope, with its text as it stands. */
record Element(String namespace, String name, String rawText, List<Element> children) {
    static final int MOST_BYTES = 64 << 10;
    private static final int DEPTH = 16;
    private static final XMLInputFactory FACTORY = new WstxInputFactory();

    static {
        FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        FACTORY.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    }

    static Element parse(Bytes xml) {
        check(xml.length() <= MOST_BYTES, "the envelope is over the limit of 64 KiB");
        try {
            XMLStreamReader in =
                    FACTORY.createXMLStreamReader(new ByteArrayInputStream(xml.array(), xml.offset(), xml.length()));
            try {
                for (int event; (event = in.next()) != XMLStreamConstants.START_ELEMENT; ) {
                    check(event != XMLStreamConstants.DTD, "the envelope has a DTD");
                }
                return read(in, 1);
            } finally {
                in.close();
            }
        } catch (XMLStreamException e) {
            throw new MalformedException("the envelope is not XML: " + Texts.cut(String.valueOf(e.getMessage()), 200));
        }
    }

    private static Element read(XMLStreamReader in, int depth) throws XMLStreamException {
        check(depth <= DEPTH, "the envelope is nested too deeply");
        String namespace = Objects.requireNonNullElse(in.getNamespaceURI(), "");
        String name = in.getLocalName();
        StringBuilder text = new StringBuilder(0);
        List<Element> children = new ArrayList<>(0);
        for (int event; (event = in.next()) != XMLStreamConstants.END_ELEMENT; ) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(read(in, depth + 1));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(in.getText());
            }
        }
        return new Element(namespace, name, text.toString(), children);
    }

    String text() {
        return rawText.strip();
    }

    /** In any letter case, since the specification and its examples disagree. */
    @Nullable
    Element find(String inNamespace, String wanted) {
        for (Element child : children) {
            if (child.namespace.equals(inNamespace) && child.name.equalsIgnoreCase(wanted)) {
                return child;
            }
        }
        return null;
    }

    @Nullable
    Element find(String wanted) {
        return find(namespace, wanted);
    }

    Element get(String inNamespace, String wanted) {
        Element child = find(inNamespace, wanted);
        if (child == null) {
            throw new MalformedException("<" + name + "> lacks <" + wanted + ">");
        }
        return child;
    }

    Element get(String wanted) {
        return get(namespace, wanted);
    }

    boolean has(String wanted) {
        return find(wanted) != null;
    }

    /** That of a child, or the default. */
    String textOf(String wanted, String otherwise) {
        Element child = find(wanted);
        return child == null ? otherwise : child.text();
    }
}
