/** Connectors as they are stored and administered. */
@NullMarked
package io.lanner.gateway.connector;

import org.jspecify.annotations.NullMarked;
