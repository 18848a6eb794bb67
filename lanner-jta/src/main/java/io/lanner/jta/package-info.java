/** Sends and receives in the JTA transaction of the calling thread. */
@NullMarked
package io.lanner.jta;

import org.jspecify.annotations.NullMarked;
