/** Makes a database update take effect once for each message, with no coordinator. */
@NullMarked
package io.lanner.jdbc;

import org.jspecify.annotations.NullMarked;
