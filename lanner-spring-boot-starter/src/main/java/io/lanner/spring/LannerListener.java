package io.lanner.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Hands a queue's messages to a {@code void} method of a singleton bean, as {@link io.lanner.Listener} describes. Returning commits
 * the receive with all that the method did through {@link LannerTemplate}; after a throw the message is tried again.
 *
 * <p>The method takes a {@link io.lanner.Message}, its body as any class, or both; or with {@link #batch} a {@code List} of either, or
 * both. It may also take the {@link io.lanner.Transaction}.
 *
 * <p>Each attribute may hold <code>${...}</code> placeholders. One left empty has its value in {@link io.lanner.ListenerOptions#defaults()}.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface LannerListener {
    /** The queue's address. It has to exist when the application starts. */
    String queue();

    /** How many calls run at once. Order is kept only with 1. */
    String concurrency() default "";

    /** How many deliveries a message gets before it moves to the {@code ;poison} subqueue. */
    String attempts() default "";

    /** The wait after a first failure, such as {@code 500ms}. It doubles with each further one. */
    String backOff() default "";

    /** Where the doubling ends, such as {@code 30s}. */
    String maxBackOff() default "";

    /** With {@code true} the listener stops at a message whose attempts are used up, and leaves it first in its queue. */
    String halt() default "";

    /** The most messages that one call gets. */
    String batch() default "";
}
