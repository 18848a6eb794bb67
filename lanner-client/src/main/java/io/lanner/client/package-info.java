/** Carries requests to a queue manager, and repeats them after a lost connection. Not part of the public API. */
@NullMarked
package io.lanner.client;

import org.jspecify.annotations.NullMarked;
