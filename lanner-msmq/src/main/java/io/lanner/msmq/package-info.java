/** MSMQ's own protocols, with which it exchanges messages with Windows. */
@NullMarked
package io.lanner.msmq;

import org.jspecify.annotations.NullMarked;
