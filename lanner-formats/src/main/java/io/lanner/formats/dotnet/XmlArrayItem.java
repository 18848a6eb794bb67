package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The element of each item of an array or list. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@Repeatable(XmlArrayItem.Choices.class)
public @interface XmlArrayItem {
    String name() default "";

    String namespace() default XmlRoot.UNSTATED;

    /** The type that this name stands for, where the annotation is repeated. By default the declared one. */
    Class<?> type() default void.class;

    /** Holds the repeats. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    @interface Choices {
        XmlArrayItem[] value();
    }
}
