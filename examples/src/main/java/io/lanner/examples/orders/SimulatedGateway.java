package io.lanner.examples.orders;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stands in for a payment provider, with one card that it declines and one whose first answer gets lost. */
class SimulatedGateway implements CardGateway {
    static final String GOOD_CARD = "card-good";
    static final String EMPTY_CARD = "card-empty";
    static final String UNLUCKY_CARD = "card-unlucky";

    private final Map<String, Boolean> answers = new HashMap<>();
    private final List<Charge> charges = new ArrayList<>();
    private boolean hasLostAnAnswer;

    @Override
    public synchronized boolean charge(String idempotencyKey, Order order) throws IOException {
        boolean approved = answers.computeIfAbsent(idempotencyKey, key -> takeMoney(order));
        if (order.cardToken().equals(UNLUCKY_CARD) && !hasLostAnAnswer) {
            hasLostAnAnswer = true;
            throw new IOException("the gateway charged " + order.number() + ", and its answer was lost");
        }
        return approved;
    }

    private boolean takeMoney(Order order) {
        if (order.cardToken().equals(EMPTY_CARD)) {
            return false;
        }
        charges.add(new Charge(order.number(), order.cents()));
        return true;
    }

    @Override
    public synchronized List<Charge> statement() {
        return List.copyOf(charges);
    }
}
