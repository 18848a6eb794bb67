/** The {@code demo} and {@code bench} commands, which try the product out and check the result. */
@NullMarked
package io.lanner.cli.trial;

import org.jspecify.annotations.NullMarked;
