/** Queued Components: calls on a Java interface that are recorded into a message, and played later. */
@NullMarked
package io.lanner.component;

import org.jspecify.annotations.NullMarked;
