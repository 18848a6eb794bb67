package io.lanner.examples.purchasing;

/** The request that purchasing sends: take this many of a part out of stock. */
record Purchase(String number, String part, int quantity) {
    Purchase {
        if (quantity <= 0) {
            throw new IllegalArgumentException("a purchase is for at least one part, not " + quantity);
        }
    }

    @Override
    public String toString() {
        return number + " (" + quantity + " of " + part + ")";
    }
}
