/** Lanner's Java API. Start at {@link io.lanner.QueueManager}. */
@NullMarked
package io.lanner;

import org.jspecify.annotations.NullMarked;
