/** The commands that move messages, and send dead letters again. */
@NullMarked
package io.lanner.cli.move;

import org.jspecify.annotations.NullMarked;
