/** The commands that steer the replicas of a queue manager. */
@NullMarked
package io.lanner.cli.replica;

import org.jspecify.annotations.NullMarked;
