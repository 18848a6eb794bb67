/** What the enterprise's directory tells: public queues, distribution lists, sites and routes. */
@NullMarked
package io.lanner.core.directory;

import org.jspecify.annotations.NullMarked;
