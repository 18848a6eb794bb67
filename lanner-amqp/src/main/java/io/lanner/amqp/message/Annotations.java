package io.lanner.amqp.message;

import java.util.Set;
import org.apache.qpid.protonj2.types.Symbol;

/** The message annotations that stand for properties which AMQP lacks. */
final class Annotations {
    static final Symbol DELIVERY_TIME = Symbol.valueOf("x-opt-delivery-time");
    static final Symbol DELIVERY_DELAY = Symbol.valueOf("x-opt-delivery-delay");
    static final Symbol APP_SPECIFIC = Symbol.valueOf("x-opt-lanner-app-specific");
    static final Symbol BODY_TYPE = Symbol.valueOf("x-opt-lanner-body-type");
    static final Symbol EXTENSION = Symbol.valueOf("x-opt-lanner-extension");
    static final Symbol ACKNOWLEDGMENT = Symbol.valueOf("x-opt-lanner-acknowledgment");
    static final Symbol REASON = Symbol.valueOf("x-opt-lanner-reason");

    static final Symbol SENDER = Symbol.valueOf("x-opt-lanner-sender");
    static final Symbol SIGNED = Symbol.valueOf("x-opt-lanner-signed");
    static final Symbol ENCRYPTED = Symbol.valueOf("x-opt-lanner-encrypted");

    /** Starts each of Lanner's own. */
    static final String PREFIX = "x-opt-lanner-";

    /** Only the queue manager may say these. */
    static final Set<Symbol> VOUCHED = Set.of(ACKNOWLEDGMENT, REASON, SENDER, SIGNED, ENCRYPTED);

    private Annotations() {}
}
