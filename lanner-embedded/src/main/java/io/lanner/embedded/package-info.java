/** Runs a queue manager in this JVM. Start at {@link io.lanner.embedded.Embedded}. */
@NullMarked
package io.lanner.embedded;

import org.jspecify.annotations.NullMarked;
