package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A replica's disk. What goes into its log and its body files is durable elsewhere, so their syncs are put off until a checkpoint needs
 * them. Most have died by then, and are never synced at all.
 */
final class ReplicaDisk implements Disk {
    private final Disk disk;
    private final Replication replication;
    private final Set<String> unsynced = ConcurrentHashMap.newKeySet();

    ReplicaDisk(Disk disk, Replication replication) {
        this.disk = disk;
        this.replication = replication;
    }

    /** Makes durable what has been written so far to any but those files. */
    void syncAllBut(Collection<String> dead) throws IOException {
        Set<String> due = new TreeSet<>(unsynced);
        dead.forEach(due::remove);
        for (String name : due) {
            unsynced.remove(name);
            try (DiskFile file = disk.open(name, Access.WRITE)) {
                file.sync();
            }
        }
        disk.syncDirectory();
    }

    @Override
    public DiskFile open(String name, Access access) throws IOException {
        if (access == Access.READ || access == Access.READ_BLOCKS) {
            return disk.open(name, Access.READ);
        }
        return name.startsWith(FileNames.LOG) || name.startsWith(FileNames.BODY)
                ? new Unsynced(name, disk.open(name, Access.WRITE))
                : disk.open(name, access);
    }

    @Override
    public List<String> list() throws IOException {
        return disk.list();
    }

    @Override
    public long size(String name) throws IOException {
        return disk.size(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        disk.rename(from, to);
        unsynced.remove(from);
    }

    @Override
    public void delete(String name) throws IOException {
        disk.delete(name);
        unsynced.remove(name);
    }

    @Override
    public void syncDirectory() throws IOException {
        disk.syncDirectory();
    }

    @Override
    public long usableBytes() throws IOException {
        return replication.room(disk.usableBytes());
    }

    @Override
    public String describe(String name) {
        return disk.describe(name);
    }

    private final class Unsynced implements DiskFile {
        private final String name;
        private final DiskFile file;

        Unsynced(String name, DiskFile file) {
            this.name = name;
            this.file = file;
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            file.read(into, offset);
        }

        @Override
        public void write(ByteBuffer from, long offset) throws IOException {
            file.write(from, offset);
            unsynced.add(name);
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void truncate(long size) throws IOException {
            file.truncate(size);
        }

        @Override
        public void sync() {
            // Left to the next checkpoint.
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
