package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.Ignored;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** A record or class, and its members. Thread-safe: a race only works something out twice. */
public final class ObjectShape extends NamedShape {
    private final JavaType type;
    private final Map<Class<?>, Object> views = new ConcurrentHashMap<>();

    /** Found on first use, since a member may be of this very type. */
    private volatile @Nullable List<Member> members;

    private volatile @Nullable Constructor<?> constructor;

    ObjectShape(JavaType type) {
        super(type.getRawClass());
        this.type = type;
    }

    @Override
    public List<Shape> arguments() {
        return IntStream.range(0, javaType().getTypeParameters().length)
                .mapToObj(i -> Shapes.of(type.containedTypeOrUnknown(i), null))
                .toList();
    }

    /** In the order declared, those of base classes first. */
    public List<Member> members() {
        List<Member> known = members;
        if (known == null) {
            List<Member> found = new ArrayList<>();
            collect(type, found);
            known = List.copyOf(found);
            members = known;
        }
        return known;
    }

    private static void collect(@Nullable JavaType level, List<Member> found) {
        if (level == null || level.isJavaLangObject() || level.hasRawClass(Record.class)) {
            return;
        }
        collect(level.getSuperClass(), found);
        for (Field field : level.getRawClass().getDeclaredFields()) {
            boolean passedOver = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0;
            if (!passedOver && !field.isSynthetic() && !field.isAnnotationPresent(Ignored.class)) {
                JavaType declared = Shapes.TYPES.resolveMemberType(field.getGenericType(), level.getBindings());
                found.add(new Member(field, found.size(), declared));
            }
        }
    }

    /** Keeps what a format has worked out about this type. */
    public <V> V view(Class<V> kind, Function<ObjectShape, V> make) {
        Object known = views.get(kind);
        return kind.cast(known != null ? known : views.computeIfAbsent(kind, unused -> make.apply(this)));
    }

    public Draft draft() {
        if (javaType().isRecord()) {
            return new Draft.OfRecord(view(Draft.Components.class, Draft.Components::new));
        }
        Constructor<?> known = constructor;
        if (known == null) {
            known = Reflection.constructor(javaType());
            constructor = known;
        }
        return new Draft.OfClass(Reflection.create(known));
    }

    @Override
    public String toString() {
        return javaType().getName();
    }
}
