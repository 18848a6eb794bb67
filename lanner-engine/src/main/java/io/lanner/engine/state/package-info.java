/** What a queue manager keeps across restarts, and the changes that alter it. Not part of the public API. */
@NullMarked
package io.lanner.engine.state;

import org.jspecify.annotations.NullMarked;
