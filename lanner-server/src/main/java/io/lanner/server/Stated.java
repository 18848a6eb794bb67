package io.lanner.server;

import io.lanner.core.MessageQueueException;
import java.util.function.Function;

/** A setting's value as it was written, and where. */
record Stated(String text, String place, boolean inFlag) {
    <T> T read(Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException | MessageQueueException e) {
            throw new SettingException(place + ": " + e.getMessage(), inFlag, e);
        }
    }
}
