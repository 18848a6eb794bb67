package io.lanner.formats.binary;

import io.lanner.formats.dotnet.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the starts of records, describing each library and class only once. */
final class Records {
    /**
     * A class as it is described. Members that are not primitives are declared as objects, since each value names its
     * own type; so .NET is not made to look for types of which the body has no object.
     *
     * @param primitives for each member its primitive type, or null
     */
    record Description(TypeName type, List<String> names, List<@Nullable Scalar> primitives) {}

    private final Output out;
    private final Map<String, Integer> libraries = new HashMap<>();
    private final Map<Description, Integer> described = new HashMap<>();
    private int lastId;

    Records(Output out) {
        this.out = out;
    }

    int nextId() {
        return ++lastId;
    }

    /** The members' values must follow. */
    void startObject(int id, Description description) {
        Integer model = described.putIfAbsent(description, id);
        if (model != null) {
            out.unsignedByte(Nrbf.CLASS_WITH_ID).int32(id).int32(model);
            return;
        }
        TypeName type = description.type();
        int library = library(type);
        out.unsignedByte(type.isSystem() ? Nrbf.SYSTEM_CLASS : Nrbf.CLASS)
                .int32(id)
                .string(type.name());
        out.int32(description.names().size());
        description.names().forEach(out::string);
        description
                .primitives()
                .forEach(each -> out.unsignedByte(each == null ? Nrbf.HOLDS_OBJECT : Nrbf.HOLDS_PRIMITIVE));
        description.primitives().stream().filter(Objects::nonNull).forEach(each -> out.unsignedByte(Nrbf.codeOf(each)));
        if (!type.isSystem()) {
            out.int32(library);
        }
    }

    void startPrimitives(int id, int length, Scalar primitive) {
        out.unsignedByte(Nrbf.PRIMITIVE_ARRAY).int32(id).int32(length).unsignedByte(Nrbf.codeOf(primitive));
    }

    /** A record for each item must follow. */
    void startArray(int id, int length, TypeName item) {
        boolean strings = item.name().equals(Scalar.STRING.typeName());
        if (strings || item.name().equals(Nrbf.OBJECT)) {
            out.unsignedByte(strings ? Nrbf.STRING_ARRAY : Nrbf.OBJECT_ARRAY)
                    .int32(id)
                    .int32(length);
            return;
        }
        int library = library(item);
        out.unsignedByte(Nrbf.ARRAY).int32(id).unsignedByte(item.name().endsWith("[]") ? Nrbf.JAGGED : Nrbf.SINGLE);
        out.int32(1).int32(length);
        out.unsignedByte(item.isSystem() ? Nrbf.HOLDS_SYSTEM_CLASS : Nrbf.HOLDS_CLASS)
                .string(item.name());
        if (!item.isSystem()) {
            out.int32(library);
        }
    }

    private int library(TypeName type) {
        if (type.isSystem()) {
            return 0;
        }
        return libraries.computeIfAbsent(type.assembly(), assembly -> {
            int id = nextId();
            out.unsignedByte(Nrbf.LIBRARY).int32(id).string(assembly);
            return id;
        });
    }
}
