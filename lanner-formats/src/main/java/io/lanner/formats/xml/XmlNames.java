package io.lanner.formats.xml;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.dotnet.XmlRoot;
import io.lanner.formats.dotnet.XmlType;
import io.lanner.formats.mapping.NameIndex;
import io.lanner.formats.mapping.NamedShape;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import java.util.List;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** The names and namespaces that XmlSerializer gives to types. A null namespace is one that was not stated. */
final class XmlNames {
    static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
    static final String XSD = XMLConstants.W3C_XML_SCHEMA_NS_URI;

    /** Where .NET keeps the scalars that XML Schema lacks. */
    static final String DOT_NET_TYPES = "http://microsoft.com/wsdl/types/";

    static final String ARRAY_OF = "ArrayOf";
    static final String ANY_TYPE = "anyType";

    private static final NameIndex<Scalar> SCALARS = new NameIndex<>();

    static {
        for (Scalar scalar : Scalar.values()) {
            SCALARS.add(scalar == Scalar.DATE_TIME_OFFSET ? "dateTimeOffset" : scalar.xmlName(), scalar);
        }
    }

    private XmlNames() {}

    static @Nullable Scalar scalarNamed(String name) {
        return SCALARS.find(name);
    }

    /** As an item, or in {@code xsi:type}. */
    static String typeName(Shape shape) {
        if (shape instanceof Shape.Single single) {
            return single.scalar().xmlName();
        } else if (shape instanceof Shape.Flags flags) {
            return typeName(flags.constants());
        } else if (shape instanceof Shape.Dictionary) {
            throw noMaps();
        }
        XmlType stated = shape.javaType().getAnnotation(XmlType.class);
        if (stated != null && !stated.name().isEmpty()) {
            return stated.name();
        } else if (shape instanceof Shape.Sequence sequence) {
            return ARRAY_OF + Names.capitalized(typeName(sequence.item()));
        } else if (shape instanceof NamedShape named) {
            return named.simpleName() + ofArguments(named.arguments());
        }
        return ANY_TYPE;
    }

    /** Arguments go by .NET's own names, so it is {@code BoxOfInt32} though {@code ArrayOfInt}. */
    private static String ofArguments(List<Shape> arguments) {
        StringBuilder name = new StringBuilder(arguments.isEmpty() ? "" : "Of");
        for (Shape argument : arguments) {
            if (argument instanceof Shape.Single single) {
                name.append(
                        single.javaType() == byte[].class
                                ? "ArrayOfByte"
                                : Names.simple(single.scalar().typeName()));
            } else if (argument instanceof Shape.Sequence sequence) {
                name.append(sequence.javaType().isArray() ? "Array" : "List")
                        .append(ofArguments(List.of(sequence.item())));
            } else {
                name.append(argument instanceof Shape.Any ? "Object" : typeName(argument));
            }
        }
        return name.toString();
    }

    static String rootName(Shape shape) {
        XmlRoot stated = shape.javaType().getAnnotation(XmlRoot.class);
        return stated == null || stated.name().isEmpty() ? typeName(shape) : stated.name();
    }

    static @Nullable String rootNamespace(Class<?> type) {
        XmlRoot stated = type.getAnnotation(XmlRoot.class);
        return stated == null ? null : stated(stated.namespace());
    }

    /** That of a type's name and members. */
    static @Nullable String typeNamespace(Class<?> type) {
        XmlType stated = type.getAnnotation(XmlType.class);
        String namespace = stated == null ? null : stated(stated.namespace());
        return namespace != null ? namespace : rootNamespace(type);
    }

    static @Nullable String stated(String namespace) {
        return namespace.equals(XmlRoot.UNSTATED) ? null : namespace;
    }

    static boolean admits(@Nullable String stated, String found) {
        return stated == null || stated.equals(found);
    }

    static Refusal noMaps() {
        return new Refusal(".NET's XML has no maps; declare a list of entries");
    }
}
