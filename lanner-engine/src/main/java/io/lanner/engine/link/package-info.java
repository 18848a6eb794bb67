/** What queue managers say to each other, and what the engine needs from its host to say it. */
@NullMarked
package io.lanner.engine.link;

import org.jspecify.annotations.NullMarked;
