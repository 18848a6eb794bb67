/** MSMQ's binary protocol, MS-MQQB. */
@NullMarked
package io.lanner.msmq.binary;

import org.jspecify.annotations.NullMarked;
