package io.lanner.examples.email;

/** What the user asked for cannot be done. The message is written for them. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }
}
