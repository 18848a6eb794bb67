/** The primitives that every gateway is built on: sends, leased receives and transactions that never block. */
@NullMarked
package io.lanner.gateway;

import org.jspecify.annotations.NullMarked;
