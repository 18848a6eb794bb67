package io.lanner.benchmarks.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One line of {@code name=value} pairs, in the order they were added: a request, an answer or a raw result. */
public final class Fields {
    public static final String FAILED = "failed";

    private final Map<String, String> values = new LinkedHashMap<>();

    public static Fields parse(String line) {
        Fields fields = new Fields();
        for (String pair : line.strip().split(" +", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                fields.values.put(pair.substring(0, equals), pair.substring(equals + 1));
            }
        }
        return fields;
    }

    public static Fields failure(Throwable cause) {
        String message = cause.getMessage();
        return new Fields().with(FAILED, message == null ? cause.toString() : message);
    }

    public static double median(double... samples) {
        double[] sorted = samples.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }

    public Fields with(String name, String value) {
        values.put(name, value.replaceAll("\\s+", "_"));
        return this;
    }

    public Fields with(String name, long value) {
        return with(name, Long.toString(value));
    }

    public Fields with(String name, double value) {
        return with(name, format(value));
    }

    public Fields with(Fields others) {
        values.putAll(others.values);
        return this;
    }

    /** The median, and beside it the samples, since a median hides dips. */
    public Fields withSamples(String name, double... samples) {
        return with(name, median(samples))
                .with(
                        name + "Samples",
                        Arrays.stream(samples).mapToObj(Fields::format).collect(Collectors.joining(",")));
    }

    private static String format(double value) {
        return String.format(Locale.ROOT, value < 1000 ? "%.1f" : "%.0f", value);
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("there is no " + name + " in: " + this);
        }
        return value;
    }

    public double number(String name) {
        return Double.parseDouble(text(name));
    }

    public int whole(String name) {
        return Integer.parseInt(text(name));
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining(" "));
    }
}
