package io.lanner.formats.mapping;

import static java.util.Objects.requireNonNull;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.dotnet.ScalarValue;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.type.TypeFactory;

/** Works out the shapes of Java types and values. */
public final class Shapes {
    static final TypeFactory TYPES = TypeFactory.createDefaultInstance();

    /** Stops at a collection that is declared to hold itself. */
    private static final int MAX_NESTED_CONTAINERS = 32;

    private static final ClassValue<Shape> OF_CLASS = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            Scalar scalar = Conversions.scalarOf(type);
            return scalar != null ? new Shape.Single(type, scalar) : of(TYPES.constructType(type), null);
        }
    };

    /** One instance for each type, so that shapes compare by identity. */
    private static final ClassValue<Map<JavaType, NamedShape>> NAMED = new ClassValue<>() {
        @Override
        protected Map<JavaType, NamedShape> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Shapes() {}

    public static Shape of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static Shape of(JavaType type, @Nullable Scalar stated) {
        return of(type, stated, 0);
    }

    private static Shape of(JavaType type, @Nullable Scalar stated, int depth) {
        Class<?> raw = type.getRawClass();
        Scalar scalar = Conversions.scalarOf(raw);
        if (scalar != null) {
            if (stated != null && !Conversions.related(scalar, stated)) {
                throw new Refusal("a " + raw.getSimpleName() + " cannot stand for a " + stated.typeName());
            }
            return new Shape.Single(raw, stated == null ? scalar : stated);
        } else if (raw == Object.class) {
            return Shape.Any.INSTANCE;
        } else if (depth > MAX_NESTED_CONTAINERS) {
            throw new Refusal(raw.getName() + " is a collection of itself, which has no counterpart in .NET");
        } else if (type.isArrayType() || type.isCollectionLikeType()) {
            Shape item = of(type.getContentType(), stated, depth + 1);
            return item instanceof EnumShape constants && Set.class.isAssignableFrom(raw)
                    ? new Shape.Flags(raw, constants)
                    : new Shape.Sequence(raw, item);
        } else if (type.isMapLikeType()) {
            return new Shape.Dictionary(
                    raw, of(type.getKeyType(), null, depth + 1), of(type.getContentType(), stated, depth + 1));
        } else if (isOfJdk(raw)) {
            throw new Refusal(raw.getName() + " has no counterpart in .NET");
        }
        return NAMED.get(raw)
                .computeIfAbsent(type, unused -> raw.isEnum() ? new EnumShape(raw) : new ObjectShape(type));
    }

    private static boolean isOfJdk(Class<?> type) {
        return !type.isEnum() && type.getName().startsWith("java.");
    }

    /** The shape of a whole body. */
    public static Shape ofBody(Object value) {
        Shape shape = ofValue(value, Shape.Any.INSTANCE);
        boolean empty = value instanceof Collection<?> items
                ? items.isEmpty()
                : value instanceof Map<?, ?> map && map.isEmpty();
        if (empty && isOfJdk(value.getClass())) {
            throw new Refusal(
                    "an empty collection does not tell its item type; send an array, or a class that holds it");
        }
        return shape;
    }

    /** The shape to write a value in: the declared one, unless the value's own says more. */
    public static Shape ofValue(Object value, Shape declared) {
        boolean open = declared instanceof Shape.Any || declared instanceof ObjectShape;
        if (!open || (declared instanceof ObjectShape && value.getClass() == declared.javaType())) {
            return declared;
        } else if (value instanceof ScalarValue typed) {
            return Shape.Single.of(typed.type());
        } else if (value instanceof Collection<?> items && isOfJdk(value.getClass())) {
            Shape item = shared(items);
            return item instanceof EnumShape constants && value instanceof Set
                    ? new Shape.Flags(Set.class, constants)
                    : new Shape.Sequence(value instanceof Set ? Set.class : List.class, item);
        } else if (value instanceof Map<?, ?> map && isOfJdk(value.getClass())) {
            return new Shape.Dictionary(Map.class, shared(map.keySet()), shared(map.values()));
        }
        return of(classOf(value));
    }

    /** Java forgets a collection's item type, so it is taken to be the nearest class that all the items have. */
    private static Shape shared(Collection<?> items) {
        Class<?> shared = null;
        for (Object item : items) {
            if (item != null) {
                shared = shared == null ? classOf(item) : shared;
                while (!shared.isInstance(item)) {
                    shared = requireNonNull(shared.getSuperclass());
                }
            }
        }
        boolean telling = shared != null
                && shared != ScalarValue.class
                && (!isOfJdk(shared) || Conversions.scalarOf(shared) != null);
        return telling ? of(requireNonNull(shared)) : Shape.Any.INSTANCE;
    }

    private static Class<?> classOf(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }
}
