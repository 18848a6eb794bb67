/** Values that programs and the queue manager share: ids, queue descriptions, errors and limits. */
@NullMarked
package io.lanner.core;

import org.jspecify.annotations.NullMarked;
