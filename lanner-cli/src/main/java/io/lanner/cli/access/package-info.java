/** The commands for users, groups, tokens and access lists. */
@NullMarked
package io.lanner.cli.access;

import org.jspecify.annotations.NullMarked;
