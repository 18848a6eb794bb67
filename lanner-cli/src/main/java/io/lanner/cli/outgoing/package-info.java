/** The commands for messages that wait for other machines. */
@NullMarked
package io.lanner.cli.outgoing;

import org.jspecify.annotations.NullMarked;
