package io.lanner.examples.orders;

/** Tells a customer what became of an order. Several workers call it at once. */
@FunctionalInterface
interface MailServer {
    void send(Order order) throws Exception;
}
