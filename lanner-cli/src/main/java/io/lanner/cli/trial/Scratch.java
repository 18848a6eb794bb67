package io.lanner.cli.trial;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.ShutdownHook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary directory, and things to undo. All go when this is closed or the process is told to stop. */
public final class Scratch implements AutoCloseable {
    private final Path directory = Files.createTempDirectory("lanner-");
    private final List<Runnable> undoings = new ArrayList<>();
    private final ShutdownHook hook = new ShutdownHook(this::cleanUp);

    public Scratch() throws IOException {}

    public Path directory() {
        return directory;
    }

    /** The last one added runs first. */
    public synchronized void atEnd(Runnable undoing) {
        undoings.add(0, undoing);
    }

    @Override
    public void close() {
        hook.close();
        cleanUp();
    }

    private synchronized void cleanUp() {
        undoings.forEach(Runnable::run);
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new Failure("cannot remove " + directory + " (" + e + "); delete it by hand", e);
        }
    }
}
