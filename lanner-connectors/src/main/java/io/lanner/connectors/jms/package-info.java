/** The bridge to a Jakarta Messaging provider. */
@NullMarked
package io.lanner.connectors.jms;

import org.jspecify.annotations.NullMarked;
