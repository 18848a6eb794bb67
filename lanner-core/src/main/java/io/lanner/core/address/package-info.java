/** Queue addresses: MSMQ's path names and format names, read into values. Start at {@link Address#parse}. */
@NullMarked
package io.lanner.core.address;

import org.jspecify.annotations.NullMarked;
