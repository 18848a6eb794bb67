package io.lanner.formats.xml;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import io.lanner.formats.xml.XmlMember.Form;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Writes one object as XML. Elements have no prefixes: each declares its namespace if that differs from its parent's. */
public final class XmlBodyWriter {
    private static final Set<Scalar> OUTSIDE_XML_SCHEMA = Set.of(Scalar.CHAR, Scalar.GUID, Scalar.TIME_SPAN);

    private final Markup markup = new Markup();

    /** Whether the root declared xsi and xsd, which that of a single value does not. */
    private boolean started;

    private XmlBodyWriter() {}

    public static byte[] write(Object value) {
        Shape shape = Shapes.ofBody(value);
        XmlBodyWriter writer = new XmlBodyWriter();
        Tag root = new Tag(XmlNames.rootName(shape), XmlNames.rootNamespace(shape.javaType()), shape);
        writer.element(root, "", "", value, List.of());
        return writer.markup.toBytes();
    }

    /**
     * @param usual the namespace for a tag that states none
     * @param outer the namespace of the enclosing element
     */
    private void element(Tag tag, String usual, String outer, @Nullable Object value, List<Tag> items) {
        String namespace = either(tag.namespace(), usual);
        Shape shape = value == null ? tag.shape() : Shapes.ofValue(value, tag.shape());
        markup.start(tag.name());
        if (!started && (shape instanceof ObjectShape || shape instanceof Shape.Sequence)) {
            markup.attribute("xmlns:xsd", XmlNames.XSD);
            markup.attribute("xmlns:xsi", XmlNames.XSI);
        }
        started = true;
        if (!namespace.equals(outer)) {
            markup.attribute("xmlns", namespace);
        }
        String ofDeclared = tag.shape() instanceof ObjectShape object
                ? either(XmlLayout.of(object).namespace, namespace)
                : namespace;
        if (!shape.equals(tag.shape())) {
            typeAttribute(shape, ofDeclared, namespace);
        }
        if (value == null) {
            markup.attribute("xsi:nil", "true");
        } else if (shape instanceof ObjectShape object) {
            members(XmlLayout.of(object), value, ofDeclared, namespace);
        } else if (shape instanceof Shape.Sequence sequence) {
            List<Tag> tags = items.isEmpty()
                    ? List.of(new Tag(XmlNames.typeName(sequence.item()), null, sequence.item()))
                    : items;
            items(tags, value, namespace, namespace);
        } else if (shape instanceof Shape.Dictionary) {
            throw XmlNames.noMaps();
        } else {
            markup.text(XmlValues.print(value, shape));
        }
        markup.end(tag.name());
    }

    private void typeAttribute(Shape shape, String usual, String inScope) {
        String namespace = either(XmlNames.typeNamespace(shape.javaType()), usual);
        if (shape instanceof Shape.Single single) {
            namespace = OUTSIDE_XML_SCHEMA.contains(single.scalar()) ? XmlNames.DOT_NET_TYPES : XmlNames.XSD;
        }
        String prefix = namespace.equals(XmlNames.XSD) ? "xsd:" : namespace.equals(inScope) ? "" : "q1:";
        if (prefix.equals("q1:")) {
            if (namespace.isEmpty()) {
                throw new Refusal("a subtype in no namespace cannot be written within an element that has one");
            }
            markup.attribute("xmlns:q1", namespace);
        }
        markup.attribute("xsi:type", prefix + XmlNames.typeName(shape));
    }

    private void members(XmlLayout layout, Object owner, String usual, String outer) {
        if (layout.text != null) {
            markup.expectText();
        }
        String ofType = either(layout.namespace, usual);
        for (XmlMember each : layout.inWritingOrder) {
            try {
                member(each, each.member().get(owner), either(each.typeNamespace(), ofType), outer);
            } catch (Refusal e) {
                throw e.in(each.member());
            }
        }
    }

    private void member(XmlMember member, @Nullable Object value, String usual, String outer) {
        if (member.form() == Form.ELEMENT) {
            if (value != null || member.nullable()) {
                element(Tag.choose(member.tags(), value), usual, outer, value, member.items());
            }
        } else if (value != null) {
            switch (member.form()) {
                case REPEATED -> items(member.tags(), value, usual, outer);
                case ATTRIBUTE -> attribute(member, value);
                default -> markup.text(XmlValues.print(value, member.member().shape()));
            }
        }
    }

    private void items(List<Tag> tags, Object sequence, String usual, String outer) {
        for (Object item : Containers.itemsOf(sequence)) {
            element(Tag.choose(tags, item), usual, outer, item, List.of());
        }
    }

    private void attribute(XmlMember member, Object value) {
        Tag tag = member.tags().get(0);
        String namespace = either(tag.namespace(), "");
        String prefix = "";
        if (namespace.equals(XMLConstants.XML_NS_URI)) {
            prefix = "xml:";
        } else if (!namespace.isEmpty()) {
            markup.attribute("xmlns:a" + member.member().index(), namespace);
            prefix = "a" + member.member().index() + ":";
        }
        markup.attribute(prefix + tag.name(), XmlValues.print(value, tag.shape()));
    }

    private static String either(@Nullable String stated, String usual) {
        return stated == null ? usual : stated;
    }
}
