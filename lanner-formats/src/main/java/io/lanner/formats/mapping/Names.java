package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.DotNetName;
import io.lanner.formats.dotnet.DotNetType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Java's names as .NET's. */
public final class Names {
    private Names() {}

    public static String capitalized(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** The stated name, or else {@code shipTo} and the constant {@code SHIP_TO} as {@code ShipTo}. */
    static String ofField(Field field) {
        DotNetName stated = field.getAnnotation(DotNetName.class);
        if (stated != null) {
            return stated.value();
        }
        String name = field.getName();
        if (!field.isEnumConstant() || !name.equals(name.toUpperCase(Locale.ROOT))) {
            return capitalized(name);
        }
        return Arrays.stream(name.toLowerCase(Locale.ROOT).split("_", -1))
                .map(Names::capitalized)
                .collect(Collectors.joining());
    }

    public static String ofType(Class<?> type) {
        DotNetType stated = type.getAnnotation(DotNetType.class);
        return stated == null || stated.name().isEmpty() ? type.getSimpleName() : stated.name();
    }

    /** Leaves off the namespace and any enclosing types. */
    public static String simple(String fullName) {
        return fullName.substring(Math.max(fullName.lastIndexOf('.'), fullName.lastIndexOf('+')) + 1);
    }

    /** What is left of a name without its letter case and word separators. */
    static String loose(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }

    public static boolean alike(String one, String other) {
        return one.equals(other) || loose(one).equals(loose(other));
    }
}
