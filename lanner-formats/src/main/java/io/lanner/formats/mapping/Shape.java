package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.Scalar;

/** A Java type, as far as bodies are concerned. */
public sealed interface Shape
        permits Shape.Any, Shape.Single, Shape.Flags, Shape.Sequence, Shape.Dictionary, NamedShape {
    Class<?> javaType();

    /** {@code Object}: the body says which type. */
    record Any() implements Shape {
        public static final Shape INSTANCE = new Any();

        @Override
        public Class<?> javaType() {
            return Object.class;
        }
    }

    /** A number, text, time or the like. */
    record Single(Class<?> javaType, Scalar scalar) implements Shape {
        public static Single of(Scalar scalar) {
            return new Single(scalar.javaType(), scalar);
        }
    }

    /** A set of an enum's constants, which to .NET is one value. */
    record Flags(Class<?> javaType, EnumShape constants) implements Shape {
        /** For a sender that declared a list of the constants instead. */
        public Sequence asSequence() {
            return new Sequence(javaType, constants);
        }
    }

    /** An array or a collection. */
    record Sequence(Class<?> javaType, Shape item) implements Shape {}

    /** A map. */
    record Dictionary(Class<?> javaType, Shape key, Shape value) implements Shape {}

    /** Whether .NET's counterpart is a value type, which is null only if declared so. */
    default boolean isValueType() {
        return this instanceof Single
                ? javaType() != String.class && javaType() != byte[].class
                : this instanceof EnumShape || this instanceof Flags;
    }

    /** Refuses the null that a body holds for this type, if it is primitive. */
    default void checkNullable() {
        if (javaType().isPrimitive()) {
            throw new Refusal("null does not fit a " + javaType() + "; declare the boxed type");
        }
    }
}
