package io.lanner.core.address;

import org.jspecify.annotations.Nullable;

/** Text cut at the first separator. The suffix is null if there is no separator, and empty if nothing follows it. */
record Suffixed(String stem, @Nullable String suffix) {
    static Suffixed split(String text, char separator) {
        int at = text.indexOf(separator);
        return at < 0 ? new Suffixed(text, null) : new Suffixed(text.substring(0, at), text.substring(at + 1));
    }
}
