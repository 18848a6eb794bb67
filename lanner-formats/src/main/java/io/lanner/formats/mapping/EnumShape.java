package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.As;
import io.lanner.formats.dotnet.DotNetNumber;
import io.lanner.formats.dotnet.Scalar;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An enum's constants by .NET's names, which XML holds, and numbers, which a binary body holds. */
public final class EnumShape extends NamedShape {
    private record Constant(Object value, String name, long number) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static final String NO_FLAGS = "None";

    private final Map<Object, Constant> byValue = new LinkedHashMap<>();
    private final Map<Long, Constant> byNumber = new HashMap<>();
    private final NameIndex<Constant> byName = new NameIndex<>();
    private final Scalar underlying;
    private final boolean allNumbered;

    EnumShape(Class<?> type) {
        super(type);
        As stated = type.getAnnotation(As.class);
        underlying = stated == null ? Scalar.INT32 : stated.value();
        boolean numbered = true;
        long next = 0;
        for (Object value : type.getEnumConstants()) {
            Field field = fieldOf((Enum<?>) value);
            DotNetNumber number = field.getAnnotation(DotNetNumber.class);
            numbered &= number != null;
            Constant constant = new Constant(value, Names.ofField(field), number == null ? next : number.value());
            next = constant.number() + 1;
            byValue.put(value, constant);
            byNumber.putIfAbsent(constant.number(), constant);
            byName.add(constant.name(), constant);
        }
        allNumbered = numbered;
    }

    private static Field fieldOf(Enum<?> constant) {
        try {
            return constant.getDeclaringClass().getField(constant.name());
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("every constant is a field", e);
        }
    }

    public Scalar underlying() {
        return underlying;
    }

    public Object named(String name) {
        return known(byName.find(name)).value();
    }

    public Object numbered(long number) {
        return known(byNumber.get(number)).value();
    }

    public String nameOf(Object value) {
        return known(byValue.get(value)).name();
    }

    public long numberOf(Object value) {
        return known(byValue.get(value)).number();
    }

    public Set<Object> flagsNamed(List<String> names) {
        Set<Object> flags = new TreeSet<>();
        for (String name : names) {
            // The usual name for no flags, which the Java enum need not have.
            if (!name.equalsIgnoreCase(NO_FLAGS) || (allNumbered && byName.find(name) != null)) {
                flags.add(named(name));
            }
        }
        return allNumbered ? flagsNumbered(bitsOf(flags)) : flags;
    }

    /** The single flags, and a combination only for bits that those leave over. */
    public Set<Object> flagsNumbered(long bits) {
        checkNumbered();
        Set<Object> flags = new TreeSet<>();
        long left = bits;
        for (boolean single : new boolean[] {true, false}) {
            for (Constant constant : byValue.values()) {
                long number = constant.number();
                if (single == (Long.bitCount(number) == 1) && (number & ~bits) == 0 && (number & left) != 0) {
                    flags.add(constant.value());
                    left &= ~number;
                }
            }
        }
        if (left != 0) {
            throw new Refusal("a flag is set that " + this + " does not have");
        }
        return flags;
    }

    public long bitsOf(Collection<?> flags) {
        checkNumbered();
        return flags.stream().mapToLong(this::numberOf).reduce(0, (one, other) -> one | other);
    }

    private void checkNumbered() {
        if (!allNumbered) {
            throw new Refusal("as flags, each constant of " + this + " needs a @DotNetNumber");
        }
    }

    private Constant known(@Nullable Constant constant) {
        if (constant == null) {
            throw new Refusal("a value is not a constant of " + this + "; for flags, declare a Set of them");
        }
        return constant;
    }

    @Override
    public String toString() {
        return javaType().getName();
    }
}
