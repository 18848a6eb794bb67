/** One small interface over each broker's own client. */
@NullMarked
package io.lanner.benchmarks.link;

import org.jspecify.annotations.NullMarked;
