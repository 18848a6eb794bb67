/** Times the same features through every interface, to find what grows faster than its job. It runs in the client's JVM. */
@NullMarked
package io.lanner.benchmarks.wide;

import org.jspecify.annotations.NullMarked;
