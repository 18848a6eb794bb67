/** What passes between the engine and a transport that speaks MSMQ's protocols. */
@NullMarked
package io.lanner.engine.foreign;

import org.jspecify.annotations.NullMarked;
