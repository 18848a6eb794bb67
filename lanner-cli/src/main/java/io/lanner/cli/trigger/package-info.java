/** The commands that manage triggers. */
@NullMarked
package io.lanner.cli.trigger;

import org.jspecify.annotations.NullMarked;
