/** The commands for prepared transactions whose coordinator has not come back. */
@NullMarked
package io.lanner.cli.transaction;

import org.jspecify.annotations.NullMarked;
