package io.lanner.formats.dotnet;

/** A value to be written as a given .NET type, such as {@code Scalar.UINT32.of(7)}. */
public record ScalarValue(Scalar type, Object value) {}
