/** Internal: what the formats share about Java types and values. */
@NullMarked
package io.lanner.formats.mapping;

import org.jspecify.annotations.NullMarked;
