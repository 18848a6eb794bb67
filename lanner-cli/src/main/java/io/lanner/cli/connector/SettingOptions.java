package io.lanner.cli.connector;

import io.lanner.cli.access.PasswordOption;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A connector's settings and its password, as options. */
final class SettingOptions {
    private final Map<Option, Argument<String>> arguments = new EnumMap<>(Option.class);
    private final PasswordOption password;

    SettingOptions(Syntax syntax) {
        for (Option option : Option.values()) {
            String kinds = Stream.of(Kind.values())
                    .filter(kind -> kind.options().contains(option))
                    .map(Kind::key)
                    .collect(Collectors.joining(", "));
            String description = "(" + kinds + ") " + option.description();
            Function<String, String> parser = text -> text.isEmpty() ? text : option.check(text);
            arguments.put(
                    option,
                    option.repeats()
                            ? syntax.repeatable(
                                    "--" + option.key(),
                                    option.valueLabel(),
                                    parser,
                                    description + " Repeat it for more.")
                            : syntax.option("--" + option.key(), option.valueLabel(), parser, description));
        }
        password = new PasswordOption(syntax, "Sign in without one.");
    }

    /** One that is given as empty has no value. */
    Map<Option, List<String>> given() {
        Map<Option, List<String>> given = new EnumMap<>(Option.class);
        arguments.forEach((option, argument) -> {
            if (argument.isGiven()) {
                given.put(
                        option,
                        argument.values().stream()
                                .filter(value -> !value.isEmpty())
                                .toList());
            }
        });
        return given;
    }

    /** Empty if nothing says that there is one, and an empty text for none. It is asked for along with a user. */
    Optional<String> password(Shell shell) throws IOException {
        boolean needed = Stream.of(Option.USER, Option.PASSWORD_PROPERTY)
                .anyMatch(option -> !given().getOrDefault(option, List.of()).isEmpty());
        return needed || password.isStated() ? Optional.of(password.read(shell).orElse("")) : Optional.empty();
    }
}
