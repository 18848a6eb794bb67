package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The element of a member. On an array or list it stands for each item, with no element around them. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@Repeatable(XmlElement.Choices.class)
public @interface XmlElement {
    String name() default "";

    String namespace() default XmlRoot.UNSTATED;

    /** The type that this name stands for, where the annotation is repeated. By default the declared one. */
    Class<?> type() default void.class;

    /** Writes null as {@code xsi:nil}. Otherwise the element is left out. */
    boolean nullable() default false;

    /** Holds the repeats. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    @interface Choices {
        XmlElement[] value();
    }
}
