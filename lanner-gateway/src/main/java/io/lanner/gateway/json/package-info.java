/** What the command line and the HTTP API write and read alike: their JSON, their values and their filters. */
@NullMarked
package io.lanner.gateway.json;

import org.jspecify.annotations.NullMarked;
