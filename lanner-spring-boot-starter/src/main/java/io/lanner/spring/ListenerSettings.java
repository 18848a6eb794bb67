package io.lanner.spring;

import io.lanner.ListenerOptions;
import io.lanner.core.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.core.env.PropertyResolver;
import org.springframework.util.Assert;

/**
 * What a {@link LannerListener} says, with its placeholders filled in.
 *
 * @param batch null for a method that takes single messages
 */
record ListenerSettings(
        String queue, ListenerOptions options, @Nullable Integer batch) {
    static ListenerSettings of(LannerListener annotation, PropertyResolver properties) {
        Attributes attributes = new Attributes(properties);
        ListenerOptions defaults = ListenerOptions.defaults();
        Optional<Duration> longest =
                attributes.read("maxBackOff", annotation.maxBackOff(), DurationStyle::detectAndParse);
        // Whichever of the two is left out gives way to the one that is stated.
        Duration first = attributes
                .read("backOff", annotation.backOff(), DurationStyle::detectAndParse)
                .or(() -> longest.filter(limit -> limit.compareTo(defaults.firstBackOff()) < 0))
                .orElse(defaults.firstBackOff());
        ListenerOptions options = defaults.withBackOff(
                        first,
                        longest.orElse(
                                first.compareTo(defaults.longestBackOff()) > 0 ? first : defaults.longestBackOff()))
                .withConcurrency(attributes
                        .read("concurrency", annotation.concurrency(), Integer::valueOf)
                        .orElse(defaults.concurrency()))
                .withMaxAttempts(attributes
                        .read("attempts", annotation.attempts(), Integer::valueOf)
                        .orElse(defaults.maxAttempts()))
                .withHalt(attributes
                        .read("halt", annotation.halt(), ListenerSettings::isTrue)
                        .orElse(defaults.halts()));
        Integer batch =
                attributes.read("batch", annotation.batch(), Integer::valueOf).orElse(null);
        Assert.isTrue(
                batch == null || (batch >= 1 && batch <= Limits.BATCH_MESSAGES),
                "batch is from 1 to " + Limits.BATCH_MESSAGES);
        return new ListenerSettings(properties.resolveRequiredPlaceholders(annotation.queue()), options, batch);
    }

    private static boolean isTrue(String text) {
        return Boolean.TRUE.equals(DefaultConversionService.getSharedInstance().convert(text, Boolean.class));
    }

    private record Attributes(PropertyResolver properties) {
        <T> Optional<T> read(String name, String attribute, Function<String, T> parser) {
            String text = properties.resolveRequiredPlaceholders(attribute).strip();
            try {
                return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
            } catch (RuntimeException e) {
                throw new IllegalArgumentException(name + " cannot be '" + text + "'", e);
            }
        }
    }
}
