package io.lanner.examples.orders;

import java.io.IOException;
import java.util.List;

/** The payment provider. No transaction of ours can undo what it does. */
interface CardGateway {
    record Charge(String orderNumber, long cents) {}

    /**
     * Charges the order's card, or returns false if that is declined. A call with a key that it has seen repeats the first
     * answer and charges nothing.
     *
     * @throws IOException if no answer came, in which case the card may or may not have been charged
     */
    boolean charge(String idempotencyKey, Order order) throws IOException;

    /** Every charge that it has made. */
    List<Charge> statement();
}
