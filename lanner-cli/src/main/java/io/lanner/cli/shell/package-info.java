/** What a command has of the outside world: streams, variables, the terminal and its exit status. */
@NullMarked
package io.lanner.cli.shell;

import org.jspecify.annotations.NullMarked;
