package io.lanner;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that remembers its last result. For one thread. */
final class Memo<K, V> {
    private final Function<K, V> function;
    private @Nullable K key;
    private @Nullable V value;

    Memo(Function<K, V> function) {
        this.function = function;
    }

    V of(K argument) {
        if (value == null || !argument.equals(key)) {
            value = function.apply(argument);
            key = argument;
        }
        return value;
    }
}
