package io.lanner.benchmarks.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file of raw results that only grows. The last line for a row and a broker counts, even if it is a failure. */
public final class Results {
    private final Path file;
    private final Map<List<String>, Fields> latest = new LinkedHashMap<>();

    public Results(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            Files.readAllLines(file).stream()
                    .map(Fields::parse)
                    .filter(line -> line.has("row") && line.has("broker"))
                    .forEach(this::remember);
        }
    }

    /** Returns the line that it wrote. */
    public Fields add(String row, String broker, Fields figures) throws IOException {
        Fields line = new Fields().with("row", row).with("broker", broker).with(figures);
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, line + "\n", CREATE, APPEND);
        remember(line);
        return line;
    }

    private void remember(Fields line) {
        latest.put(List.of(line.text("row"), line.text("broker")), line);
    }

    Optional<Fields> latest(String row, String broker) {
        return Optional.ofNullable(latest.get(List.of(row, broker)));
    }

    Collection<Fields> latest() {
        return latest.values();
    }
}
