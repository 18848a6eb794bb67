/** Commands, and how their arguments are declared and read. */
@NullMarked
package io.lanner.cli.syntax;

import org.jspecify.annotations.NullMarked;
