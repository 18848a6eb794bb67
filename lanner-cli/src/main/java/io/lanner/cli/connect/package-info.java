/** Finds the queue manager that a command works on. */
@NullMarked
package io.lanner.cli.connect;

import org.jspecify.annotations.NullMarked;
