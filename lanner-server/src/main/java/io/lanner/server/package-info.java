/** Runs a queue manager as a server, with settings from flags, variables and a file. */
@NullMarked
package io.lanner.server;

import org.jspecify.annotations.NullMarked;
