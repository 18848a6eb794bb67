/** Makes the beans of {@link io.lanner.spring} from the {@code lanner.*} properties. */
@NullMarked
package io.lanner.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
