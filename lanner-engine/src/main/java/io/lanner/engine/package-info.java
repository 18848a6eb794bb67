/** Carries out the requests of clients, on one thread. Not part of the public API. */
@NullMarked
package io.lanner.engine;

import org.jspecify.annotations.NullMarked;
