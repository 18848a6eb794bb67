/** Annotations that say how a Java type looks to .NET, and values that Java has no type for. */
@NullMarked
package io.lanner.formats.dotnet;

import org.jspecify.annotations.NullMarked;
