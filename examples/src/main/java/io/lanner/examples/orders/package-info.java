/** An order pipeline. Start reading at {@code Pipeline}. */
@NullMarked
package io.lanner.examples.orders;

import org.jspecify.annotations.NullMarked;
