package io.lanner.formats.dotnet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.UUID;

/** The .NET types that hold a single value. */
public enum Scalar {
    BOOLEAN("Boolean", "boolean", Boolean.class),
    SBYTE("SByte", "byte", Byte.class),
    INT16("Int16", "short", Short.class),
    INT32("Int32", "int", Integer.class),
    INT64("Int64", "long", Long.class),
    BYTE("Byte", "unsignedByte", Short.class),
    UINT16("UInt16", "unsignedShort", Integer.class),
    UINT32("UInt32", "unsignedInt", Long.class),
    UINT64("UInt64", "unsignedLong", BigInteger.class),
    SINGLE("Single", "float", Float.class),
    DOUBLE("Double", "double", Double.class),
    DECIMAL("Decimal", "decimal", BigDecimal.class),
    CHAR("Char", "char", Character.class),
    STRING("String", "string", String.class),
    GUID("Guid", "guid", UUID.class),
    DATE_TIME("DateTime", "dateTime", DotNetDateTime.class),
    /** The .NET Framework cannot put one in XML, so there it is a DateTime with an offset. */
    DATE_TIME_OFFSET("DateTimeOffset", "dateTime", OffsetDateTime.class),
    TIME_SPAN("TimeSpan", "TimeSpan", Duration.class),
    BYTES("Byte[]", "base64Binary", byte[].class),
    /** Bytes that XML holds in hexadecimal. */
    HEX_BYTES("Byte[]", "hexBinary", byte[].class);

    private final String typeName;
    private final String xmlName;
    private final Class<?> javaType;

    Scalar(String simpleName, String xmlName, Class<?> javaType) {
        this.typeName = "System." + simpleName;
        this.xmlName = xmlName;
        this.javaType = javaType;
    }

    /** Marks a whole body, or a value in an {@code Object} member, to be written as this type. */
    public ScalarValue of(Object value) {
        return new ScalarValue(this, value);
    }

    /** Such as {@code System.UInt32}. */
    public String typeName() {
        return typeName;
    }

    /** Such as {@code unsignedInt}. */
    public String xmlName() {
        return xmlName;
    }

    /** The Java type that holds every value of this one, and is used where the receiver names none. */
    public Class<?> javaType() {
        return javaType;
    }
}
