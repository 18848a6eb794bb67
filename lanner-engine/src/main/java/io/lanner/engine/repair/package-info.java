/** Checks a stopped queue manager, and copies what is whole out of a damaged one. Not part of the public API. */
@NullMarked
package io.lanner.engine.repair;

import org.jspecify.annotations.NullMarked;
