package io.lanner.cli.data;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Consent;
import io.lanner.store.FileDisk;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** A file that a command writes whole or not at all, and that only its owner can read. */
public final class WholeFile {
    /** Writes what the file is to hold. */
    @FunctionalInterface
    public interface Content<T> {
        T writeTo(OutputStream out) throws IOException;
    }

    private final Path path;

    /** Asks before it takes the place of one that is there. */
    public WholeFile(Path typed, Consent consent, Shell shell) {
        path = typed.toAbsolutePath();
        boolean exists = Files.exists(path);
        if ((exists && !Files.isRegularFile(path)) || !Files.isDirectory(Objects.requireNonNull(path.getParent()))) {
            throw Failure.usage("FILE: name an ordinary file in a directory that exists");
        } else if (exists) {
            consent.require(shell, "replace " + path);
        }
    }

    public Path path() {
        return path;
    }

    /** Returns when it is on disk. */
    public <T> T write(Content<T> content) throws IOException {
        Path directory = Objects.requireNonNull(path.getParent());
        Path draft = Files.createTempFile(directory, ".lanner-", ".part");
        draft.toFile().deleteOnExit();
        try {
            T result;
            try (FileOutputStream file = new FileOutputStream(draft.toFile());
                    Output out = new Output(file)) {
                result = content.writeTo(out);
                out.sync();
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            FileDisk.syncDirectory(directory);
            return result;
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
