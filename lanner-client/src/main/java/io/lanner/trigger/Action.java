package io.lanner.trigger;

import java.net.URI;
import java.util.List;
import java.util.Locale;

/** What a rule does with a message. Nothing of a message ever becomes part of it. */
public sealed interface Action {
    /** Runs a program with these arguments, and no shell. The body is its standard input, and the properties are in its environment. */
    record Run(List<String> command) implements Action {
        public Run {
            command = List.copyOf(command);
            if (command.isEmpty()
                    || command.get(0).isBlank()
                    || command.stream().anyMatch(word -> word.indexOf('\0') >= 0)) {
                throw Condition.invalid("an action needs a program to run");
            }
        }

        @Override
        public String toString() {
            return "run " + String.join(" ", command);
        }
    }

    /** Posts the body, with the properties in headers. Any answer but a 2xx is a failure. */
    record Webhook(URI url) implements Action {
        public Webhook {
            if (!List.of("http", "https")
                            .contains(String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT))
                    || url.getHost() == null
                    || url.getRawUserInfo() != null) {
                throw Condition.invalid(
                        "a webhook is an http or https URL with a host and no user, such as https://shop.example/orders");
            }
        }

        /** Without its path and query, which often hold a secret. */
        @Override
        public String toString() {
            return "post to " + url.getScheme() + "://" + url.getRawAuthority();
        }
    }
}
