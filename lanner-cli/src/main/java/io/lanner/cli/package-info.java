/** The {@code lanner} command: its entry point, its list of commands, and those that are one class. */
@NullMarked
package io.lanner.cli;

import org.jspecify.annotations.NullMarked;
