/** The formatters of .NET's System.Messaging. With this module on the class path, their bodies are read unasked. */
@NullMarked
package io.lanner.formats;

import org.jspecify.annotations.NullMarked;
