package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.DotNetType;
import java.util.List;

/** A type of the application's own, which bodies refer to by name. */
public abstract sealed class NamedShape implements Shape permits EnumShape, ObjectShape {
    private final Class<?> javaType;
    private final String fullName;
    private final String assembly;

    NamedShape(Class<?> javaType) {
        this.javaType = javaType;
        fullName = Names.ofType(javaType);
        DotNetType stated = javaType.getAnnotation(DotNetType.class);
        if (stated != null && !stated.assembly().isEmpty()) {
            assembly = stated.assembly();
        } else {
            assembly = javaType.getPackageName().isEmpty() ? fullName : javaType.getPackageName();
        }
    }

    @Override
    public Class<?> javaType() {
        return javaType;
    }

    /** With the .NET namespace, if one was stated. */
    public String fullName() {
        return fullName;
    }

    public String simpleName() {
        return Names.simple(fullName);
    }

    public String assembly() {
        return assembly;
    }

    /** The arguments of a generic type. */
    public List<Shape> arguments() {
        return List.of();
    }
}
