package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.As;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** A field of a class, or a component of a record. */
public final class Member {
    private final Field field;
    private final int index;
    private final String name;
    private final Shape shape;

    Member(Field field, int index, JavaType type) {
        this.field = Reflection.open(field);
        this.index = index;
        name = Names.ofField(field);
        As stated = field.getAnnotation(As.class);
        try {
            shape = Shapes.of(type, stated == null ? null : stated.value());
        } catch (Refusal e) {
            throw e.in(this);
        }
    }

    /** Its place among its type's members. */
    public int index() {
        return index;
    }

    /** As .NET spells it. */
    public String name() {
        return name;
    }

    public Shape shape() {
        return shape;
    }

    /** For its annotations and the class that declares it. */
    public Field field() {
        return field;
    }

    public @Nullable Object get(Object owner) {
        return Reflection.call(field, () -> field.get(owner));
    }

    void set(Object owner, @Nullable Object value) {
        Reflection.call(field, () -> {
            field.set(owner, value);
            return null;
        });
    }

    @Override
    public String toString() {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }
}
