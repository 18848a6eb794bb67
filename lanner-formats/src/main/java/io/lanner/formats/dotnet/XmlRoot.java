package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The root element of a body of this type. The namespace also serves its members, unless {@link XmlType} has one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface XmlRoot {
    /** A namespace that is inherited on writing, and matches any on reading. The empty string means none. */
    String UNSTATED = "##unstated";

    String name() default "";

    String namespace() default UNSTATED;
}
