package io.lanner.junit;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A queue manager in a directory of its own. JUnit closes it with the store that holds it. */
record TemporaryManager(QueueManager manager, Path directory) implements AutoCloseable {
    static TemporaryManager start(EmbeddedOptions options) {
        try {
            Path directory = Files.createTempDirectory("lanner-test-");
            try {
                return new TemporaryManager(Embedded.open(directory, options), directory);
            } catch (RuntimeException e) {
                delete(directory);
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the test's queue manager has no usable temporary directory", e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            manager.close();
        } finally {
            delete(directory);
        }
    }

    private static void delete(Path directory) throws IOException {
        List<Path> childrenFirst;
        try (Stream<Path> tree = Files.walk(directory)) {
            childrenFirst = tree.sorted(Comparator.reverseOrder()).toList();
        }
        for (Path path : childrenFirst) {
            Files.delete(path);
        }
    }
}
