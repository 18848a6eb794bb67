package io.lanner.examples.orders;

/**
 * What travels from stage to stage, as JSON.
 *
 * @param cardToken the gateway's name for the card. Queues are files, so a card's number must never enter one
 */
record Order(String number, long cents, String cardToken, Status status) {
    enum Status {
        PLACED,
        SUSPECTED_FRAUD,
        DECLINED,
        PAID
    }

    Order with(Status next) {
        return new Order(number, cents, cardToken, next);
    }
}
