/** Keeps records and the engine's changes on disk. Knows nothing of queues. Not part of the public API. */
@NullMarked
package io.lanner.store;

import org.jspecify.annotations.NullMarked;
