package io.lanner.formats.binary;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Refusal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers and names that MS-NRBF defines. */
final class Nrbf {
    // Records.
    static final int HEADER = 0;
    static final int CLASS_WITH_ID = 1;
    static final int UNTYPED_SYSTEM_CLASS = 2;
    static final int UNTYPED_CLASS = 3;
    static final int SYSTEM_CLASS = 4;
    static final int CLASS = 5;
    static final int STRING = 6;
    static final int ARRAY = 7;
    static final int PRIMITIVE = 8;
    static final int REFERENCE = 9;
    static final int NULL = 10;
    static final int END = 11;
    static final int LIBRARY = 12;
    static final int SHORT_NULL_RUN = 13;
    static final int NULL_RUN = 14;
    static final int PRIMITIVE_ARRAY = 15;
    static final int OBJECT_ARRAY = 16;
    static final int STRING_ARRAY = 17;

    // What a member or an array's item is declared to hold.
    static final int HOLDS_PRIMITIVE = 0;
    static final int HOLDS_STRING = 1;
    static final int HOLDS_OBJECT = 2;
    static final int HOLDS_SYSTEM_CLASS = 3;
    static final int HOLDS_CLASS = 4;
    static final int HOLDS_OBJECT_ARRAY = 5;
    static final int HOLDS_STRING_ARRAY = 6;
    static final int HOLDS_PRIMITIVE_ARRAY = 7;

    // Arrays. Three more kinds follow: the same with lower bounds.
    static final int SINGLE = 0;
    static final int JAGGED = 1;
    static final int RECTANGULAR = 2;

    static final String SYSTEM_ASSEMBLY = "mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";
    static final String OBJECT = "System.Object";

    /** The only member of an enum. */
    static final String ENUM_VALUE = "value__";

    /** In the order of their codes. */
    private static final List<@Nullable Scalar> PRIMITIVES = Arrays.asList(
            null,
            Scalar.BOOLEAN,
            Scalar.BYTE,
            Scalar.CHAR,
            null,
            Scalar.DECIMAL,
            Scalar.DOUBLE,
            Scalar.INT16,
            Scalar.INT32,
            Scalar.INT64,
            Scalar.SBYTE,
            Scalar.SINGLE,
            Scalar.TIME_SPAN,
            Scalar.DATE_TIME,
            Scalar.UINT16,
            Scalar.UINT32,
            Scalar.UINT64);

    private Nrbf() {}

    static Scalar primitive(int code) {
        Scalar scalar = code < PRIMITIVES.size() ? PRIMITIVES.get(code) : null;
        if (scalar == null) {
            throw malformed("a primitive type is unknown");
        }
        return scalar;
    }

    static int codeOf(Scalar primitive) {
        return PRIMITIVES.indexOf(primitive);
    }

    static boolean isPrimitive(Scalar scalar) {
        return PRIMITIVES.contains(scalar);
    }

    static Refusal malformed(String detail) {
        return new Refusal("it is damaged, or not from BinaryFormatter: " + detail);
    }
}
