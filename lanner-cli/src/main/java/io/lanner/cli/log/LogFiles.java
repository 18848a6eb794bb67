package io.lanner.cli.log;

import io.lanner.server.ServerOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import java.util.logging.ErrorManager;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.jspecify.annotations.Nullable;

/**
 * The rotating files, of which {@code lanner.0.log} is the newest. The JDK's handler does not recover from a failed write,
 * so after one the next record gets a new handler. For one thread at a time.
 */
final class LogFiles implements AutoCloseable {
    private final Path directory;
    private final ServerOptions.Logs limits;
    private final Consumer<String> warn;
    private @Nullable FileHandler handler;
    private @Nullable Exception failure;
    private long lost;

    LogFiles(Path directory, ServerOptions.Logs limits, Consumer<String> warn) {
        this.directory = directory.toAbsolutePath();
        this.limits = limits;
        this.warn = warn;
    }

    void write(LogRecord record) {
        failure = null;
        try {
            FileHandler open = handler != null ? handler : open();
            if (lost > 0) {
                open.publish(
                        new LogRecord(Level.WARNING, "Records before this one that could not be written: " + lost));
            }
            open.publish(record);
        } catch (IOException e) {
            failure = e;
        }
        if (failure == null) {
            lost = 0;
            return;
        }
        if (lost++ == 0) {
            warn.accept("Cannot write the log in " + directory + " (" + failure + "); it goes on once that is mended");
        }
        close();
    }

    private FileHandler open() throws IOException {
        restrict(Files.createDirectories(directory), "rwx------");
        for (int age = limits.files(); Files.deleteIfExists(file(age)); ) {
            age++; // More were kept under an earlier setting.
        }
        endCutLine();
        String pattern = Path.of(directory.toString().replace("%", "%%"), "lanner.%g.log")
                .toString();
        FileHandler opened = new FileHandler(pattern, limits.fileBytes(), limits.files(), true) {
            @Override
            protected synchronized void setOutputStream(OutputStream newFile) {
                super.setOutputStream(newFile);
                try {
                    restrict(file(0), "rw-------");
                } catch (IOException e) {
                    failure = e;
                }
            }
        };
        handler = opened;
        opened.setEncoding("UTF-8");
        opened.setFormatter(new LineFormat());
        opened.setErrorManager(new ErrorManager() {
            @Override
            public synchronized void error(@Nullable String message, @Nullable Exception cause, int code) {
                failure = cause != null ? cause : new IOException(message);
            }
        });
        return opened;
    }

    /** A full disk or a crash can leave half a line. */
    private void endCutLine() throws IOException {
        try (RandomAccessFile newest = new RandomAccessFile(file(0).toFile(), "rw")) {
            newest.seek(Math.max(0, newest.length() - 1));
            int last = newest.read();
            if (last >= 0 && last != '\n') {
                newest.write('\n');
            }
        }
    }

    private Path file(int age) {
        return directory.resolve("lanner." + age + ".log");
    }

    /** On Windows the data directory's access list is inherited. */
    private static void restrict(Path path, String permissions) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString(permissions));
        }
    }

    @Override
    public void close() {
        if (handler != null) {
            handler.close();
            handler = null;
        }
    }
}
