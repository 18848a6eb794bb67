/** Sockets, and the thread that serves them and runs the engine. Not part of the public API. */
@NullMarked
package io.lanner.net;

import org.jspecify.annotations.NullMarked;
