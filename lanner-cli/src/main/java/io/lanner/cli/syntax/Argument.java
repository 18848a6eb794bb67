package io.lanner.cli.syntax;

import io.lanner.cli.shell.Failure;
import io.lanner.core.MessageQueueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** An option or parameter, and after parsing, the values that it was given. */
public final class Argument<T> {
    final String name;
    private final Function<String, T> parser;
    private final List<T> values = new ArrayList<>();

    Argument(String name, Function<String, T> parser) {
        this.name = name;
        this.parser = parser;
    }

    void accept(String text) {
        values.add(blame(() -> parser.apply(text)));
    }

    public boolean isGiven() {
        return !values.isEmpty();
    }

    /** For an argument that is required, or known to be given. */
    public T get() {
        return values.get(0);
    }

    public Optional<T> value() {
        return isGiven() ? Optional.of(get()) : Optional.empty();
    }

    public List<T> values() {
        return values;
    }

    /** Hands each value to something that checks it further. Its refusal is wrong usage of this argument. */
    public void passTo(Function<T, ?> user) {
        for (T value : values) {
            blame(() -> user.apply(value));
        }
    }

    private <R> R blame(Supplier<R> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException | MessageQueueException e) {
            throw Failure.usage(name + ": " + e.getMessage());
        }
    }
}
