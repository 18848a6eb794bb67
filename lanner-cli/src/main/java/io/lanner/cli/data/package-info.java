/** The commands that take messages to and from files, and that work on a queue manager's own. */
@NullMarked
package io.lanner.cli.data;

import org.jspecify.annotations.NullMarked;
