/** Translates between AMQP's messages and Lanner's. */
@NullMarked
package io.lanner.amqp.message;

import org.jspecify.annotations.NullMarked;
