/** Starts and kills the brokers, on loopback. */
@NullMarked
package io.lanner.benchmarks.broker;

import org.jspecify.annotations.NullMarked;
