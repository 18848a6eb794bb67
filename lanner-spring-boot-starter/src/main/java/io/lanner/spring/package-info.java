/** Listeners, transactions, health and metrics for Lanner in a Spring application. */
@NullMarked
package io.lanner.spring;

import org.jspecify.annotations.NullMarked;
