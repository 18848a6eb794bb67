/** JUnit Jupiter extensions that give a test a throw-away queue manager. */
@NullMarked
package io.lanner.junit;

import org.jspecify.annotations.NullMarked;
