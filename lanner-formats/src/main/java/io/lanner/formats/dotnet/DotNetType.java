package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The .NET type that a class, record or enum stands for. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface DotNetType {
    /** Such as {@code Shop.Order}. With a namespace, a binary body must name just that. By default the simple name. */
    String name() default "";

    /** Such as {@code Shop}, or a full name with a version. Only written, never checked. By default the package. */
    String assembly() default "";

    /** Whether the members are C# auto-properties, whose hidden fields a binary body has to name. */
    boolean autoProperties() default false;
}
