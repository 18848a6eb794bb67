/** A message as both of MSMQ's protocols have it. */
@NullMarked
package io.lanner.msmq.model;

import org.jspecify.annotations.NullMarked;
