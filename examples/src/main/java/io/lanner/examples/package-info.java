/** What starts an example, and what the examples share. */
@NullMarked
package io.lanner.examples;

import org.jspecify.annotations.NullMarked;
