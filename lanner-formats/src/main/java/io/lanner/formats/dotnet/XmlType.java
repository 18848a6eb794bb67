package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A type's name in XML, as an item or in {@code xsi:type}, and the namespace of its members. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface XmlType {
    String name() default "";

    String namespace() default XmlRoot.UNSTATED;
}
