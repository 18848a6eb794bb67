/**
 * The streams of .NET's BinaryFormatter, as specified in MS-NRBF. {@link io.lanner.formats.binary.BinaryObject} and
 * {@link io.lanner.formats.binary.BinaryArray} are for applications; the rest is internal.
 */
@NullMarked
package io.lanner.formats.binary;

import org.jspecify.annotations.NullMarked;
