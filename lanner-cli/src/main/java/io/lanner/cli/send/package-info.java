/** The {@code send} command. */
@NullMarked
package io.lanner.cli.send;

import org.jspecify.annotations.NullMarked;
