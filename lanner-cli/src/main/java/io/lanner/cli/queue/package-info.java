/** The {@code queue} commands. */
@NullMarked
package io.lanner.cli.queue;

import org.jspecify.annotations.NullMarked;
