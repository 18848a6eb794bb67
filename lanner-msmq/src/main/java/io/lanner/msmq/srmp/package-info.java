/** SRMP, MSMQ's delivery over HTTP: MC-MQSRM. */
@NullMarked
package io.lanner.msmq.srmp;

import org.jspecify.annotations.NullMarked;
