/** The HTTP API. All of it runs on one event loop, but for the administration that {@code Workers} carries out. */
@NullMarked
package io.lanner.http;

import org.jspecify.annotations.NullMarked;
