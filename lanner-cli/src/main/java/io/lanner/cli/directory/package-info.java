/** The commands that search and change the enterprise's directory. */
@NullMarked
package io.lanner.cli.directory;

import org.jspecify.annotations.NullMarked;
