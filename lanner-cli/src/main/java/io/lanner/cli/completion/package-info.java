/** Completion for shells, derived from the tree of commands. */
@NullMarked
package io.lanner.cli.completion;

import org.jspecify.annotations.NullMarked;
