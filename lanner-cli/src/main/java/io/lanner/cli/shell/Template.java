package io.lanner.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A resource with places such as <code>{{name}}</code> to fill in. */
public final class Template {
    private Template() {}

    /** The values are already quoted for the resource's language, and are never searched for places themselves. */
    public static String fill(Class<?> neighbour, String resource, Map<String, ?> values) {
        try (InputStream text = Objects.requireNonNull(neighbour.getResourceAsStream(resource), resource)) {
            return Pattern.compile("\\{\\{(\\w+)}}")
                    .matcher(new String(text.readAllBytes(), UTF_8))
                    .replaceAll(place ->
                            Matcher.quoteReplacement(Objects.requireNonNull(values.get(place.group(1)), place.group())
                                    .toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
