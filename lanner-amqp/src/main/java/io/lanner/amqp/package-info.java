/** Serves AMQP 1.0: connections, links and transactions. Each connection's objects belong to the gateway's one thread. */
@NullMarked
package io.lanner.amqp;

import org.jspecify.annotations.NullMarked;
