package io.lanner.server;

import io.lanner.core.MessageQueueException;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * A setting's value as it was written, and where.
 *
 * @param place a flag, a variable, or a file's line and key
 * @param base what a relative path in it starts from
 */
record Stated(String text, String place, boolean inFlag, Path base) {
    Stated(String text, String place, boolean inFlag) {
        this(text, place, inFlag, Path.of(""));
    }

    <T> T read(Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException | MessageQueueException e) {
            throw new SettingException(place + ": " + e.getMessage(), inFlag, e);
        }
    }
}
