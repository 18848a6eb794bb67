package io.lanner.jta;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Directories for what outlives a test class. They go when the JVM does. */
final class Scratch {
    private Scratch() {}

    /** {@code user} is closed before the directory is deleted. */
    static Path directory(String name, AutoCloseable user) {
        try {
            Path directory = Files.createTempDirectory("lanner-" + name);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(directory, user)));
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path directory, AutoCloseable user) {
        try {
            user.close();
            try (Stream<Path> all = Files.walk(directory)) {
                for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(each);
                }
            }
        } catch (Exception e) {
            throw new IllegalStateException("cannot delete " + directory, e);
        }
    }
}
