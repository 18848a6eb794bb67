package io.lanner.cli.service;

import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;

/** The {@code --instance} option. Every name starts with {@code lanner}, so no other service can be replaced or removed. */
final class InstanceOption {
    private final Argument<String> instance;

    InstanceOption(Syntax syntax) {
        instance = syntax.option(
                "--instance", "NAME", InstanceOption::check, "For a further service, which is called lanner-NAME.");
    }

    String serviceName() {
        return instance.isGiven() ? "lanner-" + instance.get() : "lanner";
    }

    private static String check(String text) {
        if (!text.matches("[a-z0-9][a-z0-9-]{0,19}")) {
            throw new IllegalArgumentException("use up to 20 lower-case letters, digits and hyphens");
        }
        return text;
    }
}
