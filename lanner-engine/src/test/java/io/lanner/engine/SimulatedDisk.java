package io.lanner.engine;

import io.lanner.store.Disk;
import io.lanner.store.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A directory in memory that does all the harm that {@link Disk} allows. On power loss each unsynced creation, rename
 * and deletion is kept or dropped on its own, and each {@link SimulatedFile} decides about its unsynced bytes.
 */
final class SimulatedDisk implements Disk {
    static final String DIRECTORY = "/simulated/store";

    static final long PLENTY_BYTES = 1L << 40;

    /** The name that a sync of the directory goes by. */
    static final String ITSELF = "directory";

    enum Operation {
        MEASURE,
        READ,
        CREATE,
        WRITE,
        TRUNCATE,
        SYNC,
        RENAME,
        DELETE
    }

    /** From now on the file has this name, or none. */
    private record Naming(SimulatedFile file, @Nullable String name) {}

    private final Random random;
    private final TreeMap<String, SimulatedFile> visible = new TreeMap<>();
    private final TreeMap<String, SimulatedFile> durable = new TreeMap<>();
    private final List<Naming> unsynced = new ArrayList<>();
    private BiConsumer<Operation, String> beforeEach = (operation, name) -> {};
    private long capacityBytes = PLENTY_BYTES;
    private boolean writable = true;
    private boolean attached = true;
    private boolean failNextSync;
    private int failedSyncs;
    private @Nullable String neverSynced;

    SimulatedDisk(Random random) {
        this.random = random;
    }

    /** The hook may crash the disk, and the operation then fails. */
    void beforeEach(BiConsumer<Operation, String> hook) {
        beforeEach = hook;
    }

    /** The process is gone: every call fails until {@link #attach}. What is unsynced stays visible, and at risk. */
    void detach() {
        attached = false;
    }

    void attach() {
        attached = true;
    }

    void losePower() {
        for (Naming naming : unsynced) {
            if (random.nextBoolean()) {
                apply(naming, durable);
            }
        }
        unsynced.clear();
        visible.clear();
        visible.putAll(durable);
        visible.values().forEach(file -> file.losePower(random));
    }

    void failNextSync(boolean fail) {
        failNextSync = fail;
    }

    int failedSyncs() {
        return failedSyncs;
    }

    /** Syncs of the files whose names start so, or of {@link #ITSELF}, report success and do nothing. */
    void ignoreSyncsOf(String prefix) {
        neverSynced = prefix;
    }

    /** Other programs take all the space but this, or give it back. */
    void leaveFree(long bytes) {
        capacityBytes = usedBytes() + bytes;
    }

    /** As with a directory's permissions, files that exist can still be written. */
    void setWritable(boolean writable) {
        this.writable = writable;
    }

    long usedBytes() {
        long bytes = 0;
        for (SimulatedFile file : visible.values()) {
            bytes += file.size();
        }
        return bytes;
    }

    long usedBytes(String prefix) {
        return names(prefix).stream()
                .mapToLong(name -> visible.get(name).size())
                .sum();
    }

    List<String> names(String prefix) {
        return visible.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
    }

    /** A copy of every file. */
    Map<String, ByteBuffer> contents() {
        Map<String, ByteBuffer> contents = new TreeMap<>();
        visible.forEach((name, file) -> contents.put(name, ByteBuffer.wrap(file.bytes())));
        return contents;
    }

    /** Rot, which no cache hides. */
    /** Replaces all that it holds, durably. */
    void restore(Map<String, ByteBuffer> contents) {
        visible.clear();
        durable.clear();
        unsynced.clear();
        contents.forEach((name, bytes) -> {
            SimulatedFile file = new SimulatedFile();
            file.write(bytes.duplicate(), 0, bytes.limit());
            file.sync();
            visible.put(name, file);
            durable.put(name, file);
        });
    }

    void flipByte(String name, int offset) {
        SimulatedFile file = visible.get(name);
        file.write(ByteBuffer.wrap(new byte[] {(byte) ~file.bytes()[offset]}), offset, 1);
        file.sync();
    }

    @Override
    public DiskFile open(String name, Access access) throws IOException {
        if (access != Access.READ && access != Access.READ_BLOCKS && !visible.containsKey(name)) {
            beforeNaming(Operation.CREATE, name);
            if (freeBytes() == 0) {
                throw noSpace();
            }
            name(new SimulatedFile(), name);
        }
        return new Handle(name, existing(name), access);
    }

    @Override
    public List<String> list() throws IOException {
        checkAttached();
        return names("");
    }

    @Override
    public long size(String name) throws IOException {
        return existing(name).size();
    }

    @Override
    public void rename(String from, String to) throws IOException {
        beforeNaming(Operation.RENAME, to);
        name(existing(from), to);
    }

    @Override
    public void delete(String name) throws IOException {
        checkAttached();
        if (visible.containsKey(name)) {
            beforeNaming(Operation.DELETE, name);
            name(existing(name), null);
        }
    }

    @Override
    public void syncDirectory() throws IOException {
        before(Operation.SYNC, ITSELF);
        failIfDue(() -> {});
        if (!ITSELF.equals(neverSynced)) {
            unsynced.forEach(naming -> apply(naming, durable));
            unsynced.clear();
        }
    }

    @Override
    public long usableBytes() throws IOException {
        before(Operation.MEASURE, ITSELF);
        return freeBytes();
    }

    @Override
    public String describe(String name) {
        return name.isEmpty() ? DIRECTORY : DIRECTORY + "/" + name;
    }

    private long freeBytes() {
        return Math.max(0, capacityBytes - usedBytes());
    }

    private void name(SimulatedFile file, @Nullable String name) {
        Naming naming = new Naming(file, name);
        apply(naming, visible);
        unsynced.add(naming);
    }

    private static void apply(Naming naming, Map<String, SimulatedFile> directory) {
        directory.values().remove(naming.file());
        if (naming.name() != null) {
            directory.put(naming.name(), naming.file());
        }
    }

    private SimulatedFile existing(String name) throws IOException {
        checkAttached();
        SimulatedFile file = visible.get(name);
        if (file == null) {
            throw new NoSuchFileException(describe(name));
        }
        return file;
    }

    private void beforeNaming(Operation operation, String name) throws IOException {
        before(operation, name);
        if (!writable) {
            throw new AccessDeniedException(describe(name));
        }
    }

    private void before(Operation operation, String name) throws IOException {
        checkAttached();
        beforeEach.accept(operation, name);
        checkAttached();
    }

    private void checkAttached() throws IOException {
        if (!attached) {
            throw new IOException("the process is gone");
        }
    }

    private void failIfDue(Runnable harm) throws IOException {
        if (failNextSync) {
            failNextSync = false;
            failedSyncs++;
            harm.run();
            throw new IOException("Input/output error");
        }
    }

    private static IOException noSpace() {
        return new IOException("No space left on device");
    }

    private final class Handle implements DiskFile {
        private final String name;
        private final SimulatedFile file;
        private final Access access;
        private boolean closed;

        Handle(String name, SimulatedFile file, Access access) {
            this.name = name;
            this.file = file;
            this.access = access;
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            begin(Operation.READ);
            file.read(into, Math.toIntExact(offset));
        }

        /** Like a real one, a write that does not fit takes what space there is before it fails. */
        @Override
        public void write(ByteBuffer from, long offset) throws IOException {
            begin(Operation.WRITE);
            boolean grows = offset + from.remaining() > file.size();
            long room = grows ? Math.max(0, file.size() + freeBytes() - offset) : from.remaining();
            file.write(from, Math.toIntExact(offset), (int) Math.min(room, from.remaining()));
            if (from.hasRemaining()) {
                throw noSpace();
            }
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public void truncate(long size) throws IOException {
            begin(Operation.TRUNCATE);
            file.truncate(Math.toIntExact(size));
        }

        @Override
        public void sync() throws IOException {
            begin(Operation.SYNC);
            failIfDue(() -> file.persistSome(random));
            if (neverSynced == null || !name.startsWith(neverSynced)) {
                file.sync();
            }
        }

        @Override
        public void close() {
            closed = true;
        }

        private void begin(Operation operation) throws IOException {
            before(operation, name);
            if (closed || ((access == Access.READ || access == Access.READ_BLOCKS) && operation != Operation.READ)) {
                throw new IllegalStateException(name + " is not open for " + operation);
            }
        }
    }
}
