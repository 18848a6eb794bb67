/** Who is calling: sign-ins, users, groups and tokens. What they may do with a queue is for the engine's {@code Guard}. */
@NullMarked
package io.lanner.engine.access;

import org.jspecify.annotations.NullMarked;
