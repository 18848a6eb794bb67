/** What a server writes about itself: its rotating files, and warnings on standard error. */
@NullMarked
package io.lanner.cli.log;

import org.jspecify.annotations.NullMarked;
