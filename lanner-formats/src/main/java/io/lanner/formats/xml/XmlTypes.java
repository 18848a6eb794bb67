package io.lanner.formats.xml;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.ListedTypes;
import io.lanner.formats.mapping.NameIndex;
import io.lanner.formats.mapping.NamedShape;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which type a name in XML stands for, among those listed for one asked-for type. Immutable. */
public final class XmlTypes {
    /** Each level of such a name is looked up, with all that follows it. */
    private static final String TOO_MANY_ARRAYS = XmlNames.ARRAY_OF.repeat(17);

    private final Shape asked;
    private final NameIndex<Shape> byTypeName = new NameIndex<>();
    private final NameIndex<Shape> byRootName = new NameIndex<>();

    public XmlTypes(Class<?> asked, List<Class<?>> listed) {
        this.asked = Shapes.of(asked);
        Set<Shape> shapes = new LinkedHashSet<>(ListedTypes.of(asked, listed, XmlMember::statedTypes));
        listed.stream().map(Shapes::of).filter(Shape.Sequence.class::isInstance).forEach(shapes::add);
        for (Shape shape : shapes) {
            byTypeName.add(XmlNames.typeName(shape), shape);
            byRootName.add(XmlNames.rootName(shape), shape);
        }
    }

    Shape ofRoot(String name, String namespace) {
        boolean admitted = XmlNames.admits(XmlNames.rootNamespace(asked.javaType()), namespace);
        if (admitted && !(asked instanceof Shape.Any) && Names.alike(name, XmlNames.rootName(asked))) {
            return asked;
        }
        if (asked.javaType() == Set.class && byRootName.find(name) instanceof EnumShape constants) {
            return new Shape.Flags(Set.class, constants);
        }
        Shape found = listed(byRootName, name, asked, namespace, XmlNames::rootNamespace);
        if (found == null && admitted && !(asked instanceof NamedShape)) {
            found = builtIn(name, asked);
        }
        if (found == null) {
            throw new Refusal(
                    "the root element is not that of " + asked.javaType().getTypeName()
                            + " or a listed type; ask for the type that was sent, list it, or state its name with @XmlRoot");
        }
        return found;
    }

    /** For the value of {@code xsi:type}. */
    Shape ofType(String name, String namespace, Shape declared) {
        boolean schema = namespace.equals(XmlNames.XSD) || namespace.equals(XmlNames.DOT_NET_TYPES);
        Shape found = schema ? builtIn(name, declared) : named(name, namespace, declared);
        if (found == null) {
            throw ListedTypes.unlisted(declared);
        }
        return found;
    }

    /** For an item whose name no annotation states. */
    Shape ofItem(String name, Shape declared) {
        // A single value shows by its text whether it fits, and anyType leaves the type to xsi:type.
        if (declared instanceof Shape.Single || name.equals(XmlNames.ANY_TYPE)) {
            return declared;
        }
        Shape found = named(name, null, declared);
        if (found == null) {
            throw new Refusal(
                    "an item's element is not that of " + declared.javaType().getTypeName()
                            + " or a listed type; state it with @XmlArrayItem, or with @XmlElement for a bare list");
        }
        return found;
    }

    private @Nullable Shape named(String name, @Nullable String namespace, Shape declared) {
        String own =
                declared instanceof ObjectShape object ? XmlLayout.of(object).typeName : XmlNames.typeName(declared);
        if (Names.alike(name, own)
                && (namespace == null || XmlNames.admits(XmlNames.typeNamespace(declared.javaType()), namespace))) {
            return declared;
        }
        Shape found = listed(byTypeName, name, declared, namespace, XmlNames::typeNamespace);
        return found != null ? found : builtIn(name, declared);
    }

    private static @Nullable Shape listed(
            NameIndex<Shape> index,
            String name,
            Shape declared,
            @Nullable String namespace,
            Function<Class<?>, @Nullable String> namespaceOf) {
        Predicate<Shape> suits = each -> declared.javaType().isAssignableFrom(each.javaType());
        if (declared instanceof Shape.Sequence) {
            return null; // It keeps its own item type, which a listed array may not have.
        } else if (namespace == null) {
            return index.find(name, suits);
        }
        Shape stated = index.find(name, suits.and(each -> namespace.equals(namespaceOf.apply(each.javaType()))));
        return stated != null
                ? stated
                : index.find(name, suits.and(each -> namespaceOf.apply(each.javaType()) == null));
    }

    /** Scalars, and arrays of whatever is listed, need no listing themselves. */
    private @Nullable Shape builtIn(String name, Shape declared) {
        Scalar scalar = XmlNames.scalarNamed(name);
        if (scalar != null && declared instanceof Shape.Any) {
            return Shape.Single.of(scalar);
        } else if (scalar != null && declared instanceof Shape.Single single) {
            boolean bytes = single.javaType() == byte[].class;
            return !Conversions.related(scalar, single.scalar()) ? null : bytes ? Shape.Single.of(scalar) : single;
        } else if (!name.startsWith(XmlNames.ARRAY_OF) || name.startsWith(TOO_MANY_ARRAYS)) {
            return null;
        }
        String itemName = name.substring(XmlNames.ARRAY_OF.length());
        Shape.Sequence sequence = declared instanceof Shape.Any
                ? new Shape.Sequence(List.class, Shape.Any.INSTANCE)
                : declared instanceof Shape.Sequence own ? own : null;
        if (sequence == null || Names.alike(itemName, XmlNames.ANY_TYPE)) {
            return sequence;
        }
        Shape item = named(itemName, null, sequence.item());
        return item == null ? null : new Shape.Sequence(sequence.javaType(), item);
    }
}
