/** What a trigger is: its queue, its rules and their actions. */
@NullMarked
package io.lanner.trigger;

import org.jspecify.annotations.NullMarked;
