/** Raw results, and the table that is made from them. */
@NullMarked
package io.lanner.benchmarks.report;

import org.jspecify.annotations.NullMarked;
