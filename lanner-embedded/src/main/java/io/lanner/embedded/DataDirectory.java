package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.lanner.client.Endpoints;
import io.lanner.client.LocalDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.store.FileDisk;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * A data directory that this process has to itself.
 *
 * <pre>
 * lock             held while a queue manager runs
 * owner.token      the owner's credential
 * endpoints.json   where it listens
 * tls.crt, tls.key  what it shows its clients, once it has needed TLS
 * audit/           who signed in, was refused, and administered
 * last-port        where it listened, if it is a member of an enterprise
 * replica/         its Raft log and who its fellows are, if it is a replica
 * store/           the messages
 * unfinished/      a store that is being copied here, and must not be served
 * </pre>
 */
final class DataDirectory implements AutoCloseable {
    private static final String STORE = "store";
    private static final String LOCK = "lock";
    private static final String UNFINISHED = "unfinished";
    static final String LAST_PORT = "last-port";
    static final String COUNCIL = "council";
    static final String REPLICA = "replica";
    private static final int TOKEN_BYTES = 32;

    /** On POSIX, closing any channel to a file drops the process's lock on it, so a second must never be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private DataDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static boolean exists(Path directory) {
        return Files.isDirectory(directory.resolve(STORE));
    }

    /** Whether a restore into the directory would move or empty that path. */
    static boolean isReplacedIn(Path directory, Path path) throws IOException {
        if (Files.notExists(directory)) {
            return false;
        }
        Path existing = path.toAbsolutePath();
        while (Files.notExists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        Path real = existing.toRealPath();
        Path home = directory.toRealPath();
        return Stream.of(STORE, UNFINISHED, COUNCIL, REPLICA).anyMatch(name -> real.startsWith(home.resolve(name)));
    }

    static Path storeOf(Path directory) {
        return directory.resolve(STORE);
    }

    static DataDirectory lock(Path directory, boolean create) throws IOException {
        refuseFile(directory);
        if (Files.notExists(directory.resolve(STORE))) {
            if (Files.exists(directory.resolve(UNFINISHED))) {
                throw unusable(directory + " holds half of a backup, restore or salvage; run that again");
            } else if (!create) {
                throw unusable(
                        directory + " is no Lanner data directory; name the right one, or make it with: lanner serve");
            }
            make(directory.toAbsolutePath(), STORE);
        }
        return hold(directory, STORE);
    }

    /** For one that is to get its store as a copy: in {@link #unfinished}, and then {@link #finish}. */
    static DataDirectory lockToFill(Path directory) throws IOException {
        refuseFile(directory);
        refuseAnothers(directory);
        if (Files.isSymbolicLink(directory.resolve(UNFINISHED))) {
            throw unusable(directory.resolve(UNFINISHED) + " is a link, and has to be Lanner's own; remove it");
        }
        if (!exists(directory)) {
            make(directory.toAbsolutePath(), UNFINISHED);
        }
        DataDirectory held = hold(directory, UNFINISHED);
        try {
            held.clearUnfinished();
            return held;
        } catch (IOException e) {
            held.close();
            throw e;
        }
    }

    /** The same for one that has nothing in it, or only what an earlier attempt has left. */
    static DataDirectory lockEmpty(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            try (Stream<Path> entries = Files.list(directory)) {
                if (entries.anyMatch(entry ->
                        !List.of(LOCK, UNFINISHED).contains(entry.getFileName().toString()))) {
                    throw unusable(directory + " is not empty; name a new directory");
                }
            }
        }
        return lockToFill(directory);
    }

    private static void refuseFile(Path directory) {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw unusable(directory + " is a file; name a directory for the data");
        }
    }

    /** Its owner could not read what is written, and could steer it elsewhere with links. Root's may be a volume that is shared. */
    private static void refuseAnothers(Path directory) throws IOException {
        if (Files.isDirectory(directory) && !OwnerOnly.isOurs(directory)) {
            String owner = Files.getOwner(directory).getName();
            if (!owner.equals("root")) {
                throw unusable(
                        directory + " belongs to " + owner + "; run this as that user, such as with: sudo -u " + owner);
            }
        }
    }

    private static MessageQueueException unusable(String why) {
        return new MessageQueueException(ErrorCode.DATA_DIRECTORY_UNUSABLE, why);
    }

    private static DataDirectory hold(Path directory, String store) throws IOException {
        Path path = directory.toRealPath();
        if (!HELD.add(path)) {
            throw locked(directory);
        }
        FileChannel channel = null;
        try {
            channel = FileChannel.open(path.resolve(LOCK), WRITE, CREATE);
            if (channel.tryLock() == null) {
                throw locked(directory);
            }
            OwnerOnly.restrict(Files.createDirectories(path.resolve(store)));
            Files.deleteIfExists(path.resolve(Endpoints.FILE));
            return new DataDirectory(path, channel);
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(path);
            if (e instanceof OverlappingFileLockException) { // Another class loader's copy of Lanner has it.
                throw locked(directory);
            }
            throw e;
        }
    }

    /** A directory that has other files in it, such as a home directory, keeps its permissions. */
    private static void make(Path directory, String store) throws IOException {
        Path existing = directory;
        while (existing != null && Files.notExists(existing)) {
            existing = existing.getParent();
        }
        Files.createDirectories(directory);
        try (var entries = Files.list(directory)) {
            if (entries.findAny().isEmpty() && OwnerOnly.isOurs(directory)) {
                OwnerOnly.restrict(directory);
            }
        }
        Files.createDirectories(directory.resolve(store));
        for (Path made = directory; made != null; made = made.equals(existing) ? null : made.getParent()) {
            FileDisk.syncDirectory(made);
        }
    }

    Path store() {
        return path.resolve(STORE);
    }

    Path unfinished() {
        return path.resolve(UNFINISHED);
    }

    /** Makes the copy its store. */
    void finish() throws IOException {
        FileDisk.syncDirectory(unfinished());
        Files.move(unfinished(), store(), StandardCopyOption.ATOMIC_MOVE);
        FileDisk.syncDirectory(path);
    }

    /** Gives back the space of a copy that has failed. Without a store the directory stays marked, so that nobody serves it empty. */
    void dropUnfinished() throws IOException {
        if (Files.exists(unfinished())) {
            clearUnfinished();
            if (exists(path)) {
                Files.delete(unfinished());
            }
        }
    }

    private void clearUnfinished() throws IOException {
        FileDisk files = new FileDisk(unfinished());
        for (String name : files.list()) {
            files.delete(name);
        }
    }

    Bytes ownerToken(RandomGenerator random) throws IOException {
        if (Files.notExists(path.resolve(LocalDialer.TOKEN_FILE))) {
            byte[] token = new byte[TOKEN_BYTES];
            random.nextBytes(token);
            write(LocalDialer.TOKEN_FILE, HexFormat.of().formatHex(token) + "\n");
        }
        OwnerOnly.restrict(path.resolve(LocalDialer.TOKEN_FILE)); // A copy or an editor may have opened it up.
        return LocalDialer.readToken(path);
    }

    void publish(InetSocketAddress address) throws IOException {
        write(Endpoints.FILE, Endpoints.toJson(address, Map.of()));
    }

    /** 0 if there is none. */
    int lastPort() throws IOException {
        Path file = path.resolve(LAST_PORT);
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
        return text.matches("\\d{1,5}") && Integer.parseInt(text) <= 0xFFFF ? Integer.parseInt(text) : 0;
    }

    void rememberPort(int port) {
        try {
            if (port != 0 && port != lastPort()) {
                write(LAST_PORT, port + "\n");
            }
        } catch (IOException diskIsFull) {
            // It only spares other machines a change of address.
        }
    }

    void write(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8));
    }

    void write(String name, byte[] content) throws IOException {
        write(path.resolve(name), content);
    }

    /** A reader sees all of it or no file. */
    synchronized void write(Path target, byte[] content) throws IOException {
        // Inside these nobody else can open it before it has been restricted. A replica's store may be replaced at any
        // time.
        Path shelter = Files.isDirectory(path.resolve(REPLICA))
                ? path.resolve(REPLICA)
                : exists(path) ? store() : unfinished();
        Path unfinished = shelter.resolve(target.getFileName() + ".new");
        Files.deleteIfExists(unfinished);
        try (FileChannel file = FileChannel.open(unfinished, WRITE, CREATE_NEW)) {
            OwnerOnly.restrict(unfinished);
            for (ByteBuffer bytes = ByteBuffer.wrap(content); bytes.hasRemaining(); ) {
                file.write(bytes);
            }
            file.force(true);
        }
        Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
        FileDisk.syncDirectory(Objects.requireNonNull(target.toAbsolutePath().getParent()));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Files.deleteIfExists(path.resolve(Endpoints.FILE));
        } finally {
            HELD.remove(path);
        }
    }

    private static MessageQueueException locked(Path directory) {
        return new MessageQueueException(
                ErrorCode.DATA_DIRECTORY_LOCKED,
                directory + " is in use by another queue manager; stop that one, or connect to it instead");
    }
}
