package io.lanner.formats.binary;

import io.lanner.formats.mapping.NamedShape;
import io.lanner.formats.mapping.Shape;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** A .NET type as a stream names it. */
record TypeName(String name, String assembly) {
    private static final String GENERIC = "System.Collections.Generic.";
    private static final String CORE_ASSEMBLY = Nrbf.SYSTEM_ASSEMBLY.replace("mscorlib", "System.Core");

    static TypeName of(Shape shape) {
        if (shape instanceof Shape.Single single) {
            return new TypeName(single.scalar().typeName(), Nrbf.SYSTEM_ASSEMBLY);
        } else if (shape instanceof Shape.Flags flags) {
            return of(flags.constants());
        } else if (shape instanceof NamedShape named) {
            return generic(named.fullName(), named.assembly(), named.arguments());
        } else if (shape instanceof Shape.Dictionary map) {
            return collection("Dictionary", map.key(), map.value());
        } else if (shape instanceof Shape.Sequence sequence) {
            if (sequence.javaType().isArray()) {
                TypeName item = of(sequence.item());
                return new TypeName(item.name + "[]", item.assembly);
            }
            return Set.class.isAssignableFrom(sequence.javaType())
                    ? generic(GENERIC + "HashSet", CORE_ASSEMBLY, List.of(sequence.item()))
                    : collection("List", sequence.item());
        }
        return new TypeName(Nrbf.OBJECT, Nrbf.SYSTEM_ASSEMBLY);
    }

    static TypeName collection(String simpleName, Shape... arguments) {
        return generic(GENERIC + simpleName, Nrbf.SYSTEM_ASSEMBLY, List.of(arguments));
    }

    private static TypeName generic(String name, String assembly, List<Shape> arguments) {
        StringJoiner full = new StringJoiner(",", name + "`" + arguments.size() + "[", "]").setEmptyValue(name);
        for (Shape argument : arguments) {
            TypeName each = of(argument);
            full.add("[" + each.name + ", " + each.assembly + "]");
        }
        return new TypeName(full.toString(), assembly);
    }

    boolean isSystem() {
        return assembly.equals(Nrbf.SYSTEM_ASSEMBLY);
    }
}
