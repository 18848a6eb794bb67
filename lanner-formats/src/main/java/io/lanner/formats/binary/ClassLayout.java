package io.lanner.formats.binary;

import io.lanner.formats.dotnet.Scalar;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class as a stream describes it, once for all of its objects. Whatever depends on the names is worked out here. */
final class ClassLayout {
    final String typeName;
    final String assemblyName;
    final List<String> memberNames;

    /** For each member its primitive type, or null if its values are records. */
    final List<@Nullable Scalar> primitives;

    /** The type's name without generic arguments or their count. */
    final String plainName;

    private @Nullable Map<String, Integer> places;

    ClassLayout(String typeName, String assemblyName, List<String> memberNames, List<@Nullable Scalar> primitives) {
        this.typeName = typeName;
        this.assemblyName = assemblyName;
        this.memberNames = Collections.unmodifiableList(memberNames);
        this.primitives = primitives;
        int arguments = typeName.indexOf('[');
        String name = arguments < 0 ? typeName : typeName.substring(0, arguments);
        plainName = name.indexOf('`') < 0 ? name : name.replaceAll("`[0-9]+", "");
    }

    boolean isEnum() {
        return memberNames.size() == 1 && memberNames.get(0).equals(Nrbf.ENUM_VALUE);
    }

    /** The place of a field, whichever base class has it; or -1. Only for the thread that reads the stream. */
    int placeOf(String field) {
        if (places == null) {
            places = new HashMap<>();
            for (int i = 0; i < memberNames.size(); i++) {
                places.putIfAbsent(withoutOwner(memberNames.get(i)), i);
            }
        }
        return places.getOrDefault(field, -1);
    }

    /** A field that a base class keeps to itself is called {@code Base+field}. */
    static String withoutOwner(String memberName) {
        return memberName.substring(memberName.lastIndexOf('+') + 1);
    }
}
