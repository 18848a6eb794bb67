/** The {@code receive} and {@code peek} commands. */
@NullMarked
package io.lanner.cli.receive;

import org.jspecify.annotations.NullMarked;
