/** The commands that manage connectors. */
@NullMarked
package io.lanner.cli.connector;

import org.jspecify.annotations.NullMarked;
