package io.lanner.formats.xml;

import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element or attribute, and the type of what it holds. A null namespace is one that was not stated. */
record Tag(String name, @Nullable String namespace, Shape shape) {
    /** From the values of an annotation, with the given name and shape for what it leaves unsaid. */
    static Tag stated(String name, String namespace, Class<?> type, String usualName, Shape usualShape) {
        boolean typed = type != void.class && type != usualShape.javaType();
        Shape shape = typed ? Shapes.of(type) : usualShape;
        return new Tag(name.isEmpty() ? usualName : name, XmlNames.stated(namespace), shape);
    }

    /** The one among the choices that a value is written with: for its very class, or else for a supertype. */
    static Tag choose(List<Tag> choices, @Nullable Object value) {
        if (choices.size() == 1 || value == null) {
            return choices.get(0);
        }
        Tag nearest = null;
        for (Tag choice : choices) {
            Class<?> type = choice.boxedType();
            if (type.isInstance(value)
                    && (nearest == null || nearest.boxedType().isAssignableFrom(type))) {
                nearest = choice;
            }
        }
        if (nearest == null) {
            throw new Refusal("no element is declared for a " + value.getClass().getName());
        }
        return nearest;
    }

    private Class<?> boxedType() {
        return shape.javaType().isPrimitive() ? ((Shape.Single) shape).scalar().javaType() : shape.javaType();
    }
}
