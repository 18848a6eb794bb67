/** The command that opens the web console. */
@NullMarked
package io.lanner.cli.console;

import org.jspecify.annotations.NullMarked;
