/** Runs the triggers that a queue manager stores. */
@NullMarked
package io.lanner.server.trigger;

import org.jspecify.annotations.NullMarked;
