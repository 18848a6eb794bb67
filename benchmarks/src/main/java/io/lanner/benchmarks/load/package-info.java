/** What runs in the client's JVM: the workloads, their meter and their checker. */
@NullMarked
package io.lanner.benchmarks.load;

import org.jspecify.annotations.NullMarked;
