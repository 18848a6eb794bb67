/** The commands that work on the files of a stopped queue manager. */
@NullMarked
package io.lanner.cli.data;

import org.jspecify.annotations.NullMarked;
