/** What a running connector does. */
@NullMarked
package io.lanner.connectors;

import org.jspecify.annotations.NullMarked;
