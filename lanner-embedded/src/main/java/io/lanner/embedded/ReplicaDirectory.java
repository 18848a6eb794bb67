package io.lanner.embedded;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.Mandate;
import io.lanner.store.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The data directory of a replica, which stays locked while queue managers come and go in it. For Lanner's server; not part of the public
 * API.
 */
public final class ReplicaDirectory implements AutoCloseable {
    /** Inside {@link #own()}. While it is there, the store is a replica's. */
    public static final String CHARTER = "charter";

    private final Path path;
    private final DataDirectory directory;

    private ReplicaDirectory(Path path, DataDirectory directory) {
        this.path = path;
        this.directory = directory;
    }

    public static ReplicaDirectory lock(Path path) throws IOException {
        DataDirectory directory = DataDirectory.lock(path, true);
        try {
            if (Files.exists(path.resolve(DataDirectory.COUNCIL))
                    && !new FileDisk(path.resolve(DataDirectory.COUNCIL)).list().isEmpty()) {
                throw new MessageQueueException(
                        ErrorCode.DATA_DIRECTORY_UNUSABLE,
                        path
                                + " is one of several controllers, which cannot have replicas; first run: lanner directory controller remove NAME");
            }
            OwnerOnly.restrict(Files.createDirectories(path.resolve(DataDirectory.REPLICA)));
            FileDisk.syncDirectory(path);
            return new ReplicaDirectory(path, directory);
        } catch (IOException | RuntimeException e) {
            directory.close();
            throw e;
        }
    }

    static boolean isReplica(Path path) {
        return Files.exists(path.resolve(DataDirectory.REPLICA).resolve(CHARTER));
    }

    public Path path() {
        return path;
    }

    public Path store() {
        return directory.store();
    }

    /** For after another has been put in its place. */
    public void restrictStore() throws IOException {
        OwnerOnly.restrict(store());
    }

    /** Where the replica keeps all else. */
    public Path own() {
        return path.resolve(DataDirectory.REPLICA);
    }

    /** Whole, durable, and for its owner alone. The file lies in the directory, or in {@link #own()}. */
    public void write(Path file, byte[] content) throws IOException {
        directory.write(file, content);
    }

    /** Opens the store for the replica that leads. When that queue manager stops, the directory stays locked. */
    public Host lead(EmbeddedOptions options, Mandate mandate) {
        return Host.lead(path, directory, options, mandate);
    }

    @Override
    public void close() throws IOException {
        directory.close();
    }
}
