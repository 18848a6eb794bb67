/** The bytes that clients and the queue manager exchange. Not part of the public API. */
@NullMarked
package io.lanner.core.wire;

import org.jspecify.annotations.NullMarked;
