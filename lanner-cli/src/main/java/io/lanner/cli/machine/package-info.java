/** The commands that connect machines, and part them. */
@NullMarked
package io.lanner.cli.machine;

import org.jspecify.annotations.NullMarked;
