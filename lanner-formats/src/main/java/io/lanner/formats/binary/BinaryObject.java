package io.lanner.formats.binary;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object in a binary body, as the sender wrote it and with no Java class. Immutable.
 *
 * <p>A value is null, a {@code BinaryObject}, a {@link BinaryArray}, or of the {@link
 * io.lanner.formats.dotnet.Scalar#javaType()} of its .NET type. Objects may be shared and may form cycles, so they are
 * compared by identity.
 */
public final class BinaryObject {
    final ClassLayout layout;
    final List<@Nullable Object> values;
    private final int id;

    BinaryObject(int id, ClassLayout layout, List<@Nullable Object> values) {
        this.id = id;
        this.layout = layout;
        this.values = values;
    }

    /** Its number in the body. Negative for a struct, which nothing can refer to. */
    public int id() {
        return id;
    }

    /** Such as {@code Shop.Order}. */
    public String typeName() {
        return layout.typeName;
    }

    public String assemblyName() {
        return layout.assemblyName;
    }

    /** As they are in the body, such as {@code <Total>k__BackingField}. */
    public List<String> memberNames() {
        return layout.memberNames;
    }

    /** In the order of {@link #memberNames()}. */
    public List<@Nullable Object> values() {
        return Collections.unmodifiableList(values);
    }

    /**
     * The value of one member.
     *
     * @throws IllegalArgumentException if that is not among {@link #memberNames()} */
    public @Nullable Object get(String memberName) {
        int place = layout.memberNames.indexOf(memberName);
        if (place < 0) {
            throw new IllegalArgumentException("the object has no member " + memberName);
        }
        return values.get(place);
    }

    boolean has(String field) {
        return layout.placeOf(field) >= 0;
    }

    /** A field that one of the framework's types always has. */
    <T> T field(String name, Class<T> type) {
        Object value = has(name) ? values.get(layout.placeOf(name)) : null;
        if (!type.isInstance(value)) {
            throw Nrbf.malformed("one of .NET's own types lacks its " + name);
        }
        return type.cast(value);
    }

    @Override
    public String toString() {
        return "BinaryObject[" + id + "]";
    }
}
