/** An AMQP peer that does next to nothing, against which the client shows how much it can drive. */
@NullMarked
package io.lanner.benchmarks.standin;

import org.jspecify.annotations.NullMarked;
