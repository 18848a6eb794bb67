/** The harness: decides what runs, on which broker, and keeps the results. */
@NullMarked
package io.lanner.benchmarks;

import org.jspecify.annotations.NullMarked;
