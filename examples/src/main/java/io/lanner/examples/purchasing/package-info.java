/** Two machines with a database each. Start reading at {@code Purchasing} and {@code Inventory}. */
@NullMarked
package io.lanner.examples.purchasing;

import org.jspecify.annotations.NullMarked;
