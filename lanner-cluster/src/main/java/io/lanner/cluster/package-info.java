/** Agreement among controllers, by Apache Ratis over the engine's own links. Not part of the public API. */
@NullMarked
package io.lanner.cluster;

import org.jspecify.annotations.NullMarked;
