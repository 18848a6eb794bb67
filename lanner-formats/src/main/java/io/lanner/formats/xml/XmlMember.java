package io.lanner.formats.xml;

import io.lanner.formats.dotnet.XmlArray;
import io.lanner.formats.dotnet.XmlArrayItem;
import io.lanner.formats.dotnet.XmlAttribute;
import io.lanner.formats.dotnet.XmlElement;
import io.lanner.formats.dotnet.XmlText;
import io.lanner.formats.mapping.Member;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a member goes in XML.
 *
 * @param tags what it is called: several, if the name tells the type
 * @param items what its items are called, if that was stated
 * @param nullable whether null is written as {@code xsi:nil}
 * @param typeNamespace that of the class that declares it
 */
record XmlMember(
        Member member,
        Form form,
        List<Tag> tags,
        List<Tag> items,
        boolean nullable,
        @Nullable String typeNamespace) {
    enum Form {
        ELEMENT,
        /** An element for each item, with none around them. */
        REPEATED,
        ATTRIBUTE,
        TEXT
    }

    static XmlMember of(Member member) {
        Field field = member.field();
        Shape shape = member.shape();
        XmlAttribute attribute = field.getAnnotation(XmlAttribute.class);
        XmlArray array = field.getAnnotation(XmlArray.class);
        XmlElement[] elements = field.getAnnotationsByType(XmlElement.class);
        Shape item = shape instanceof Shape.Sequence sequence ? sequence.item() : shape;

        Form form = field.isAnnotationPresent(XmlText.class) ? Form.TEXT : Form.ELEMENT;
        List<Tag> tags = List.of(new Tag(member.name(), null, shape));
        if (attribute != null) {
            form = Form.ATTRIBUTE;
            tags = List.of(Tag.stated(attribute.name(), attribute.namespace(), void.class, member.name(), shape));
        } else if (array != null) {
            tags = List.of(Tag.stated(array.name(), array.namespace(), void.class, member.name(), shape));
        } else if (elements.length > 0) {
            form = shape instanceof Shape.Sequence ? Form.REPEATED : Form.ELEMENT;
            tags = Arrays.stream(elements)
                    .map(each -> Tag.stated(
                            each.name(),
                            each.namespace(),
                            each.type(),
                            elements.length > 1 ? typeName(each.type(), item) : member.name(),
                            item))
                    .toList();
        }
        List<Tag> items = Arrays.stream(field.getAnnotationsByType(XmlArrayItem.class))
                .map(each -> Tag.stated(each.name(), each.namespace(), each.type(), typeName(each.type(), item), item))
                .toList();
        boolean nullable = elements.length == 0
                ? shape.isValueType()
                : Arrays.stream(elements).anyMatch(XmlElement::nullable);
        return new XmlMember(member, form, tags, items, nullable, XmlNames.typeNamespace(field.getDeclaringClass()));
    }

    private static String typeName(Class<?> stated, Shape usual) {
        return XmlNames.typeName(stated == void.class ? usual : Shapes.of(stated));
    }

    /** The types that a member's annotations name. */
    static List<Class<?>> statedTypes(Member member) {
        return Stream.<Class<?>>concat(
                        Arrays.stream(member.field().getAnnotationsByType(XmlElement.class))
                                .map(XmlElement::type),
                        Arrays.stream(member.field().getAnnotationsByType(XmlArrayItem.class))
                                .map(XmlArrayItem::type))
                .filter(type -> type != void.class)
                .toList();
    }
}
