package io.lanner.examples.orders;

import java.math.BigDecimal;

/** Amounts are whole cents everywhere, and get a decimal point only to be shown. */
final class Money {
    private Money() {}

    static String format(long cents) {
        return "$" + BigDecimal.valueOf(cents, 2);
    }
}
