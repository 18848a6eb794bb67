/** Runs what the queue manager stores for a server to run. */
@NullMarked
package io.lanner.server.duty;

import org.jspecify.annotations.NullMarked;
