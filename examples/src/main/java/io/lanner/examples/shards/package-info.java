/** Keyed work, spread over several queue managers. */
@NullMarked
package io.lanner.examples.shards;

import org.jspecify.annotations.NullMarked;
