package io.lanner.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A directory of the file system. Only the queue manager's own threads may use it: an interrupt closes a channel. */
public final class FileDisk implements Disk {
    private static final String SYSTEM = System.getProperty("os.name");

    /** The JDK copies a heap buffer into a direct one of the same size, which the thread then keeps. */
    private static final int HEAP_WRITE_BYTES = 1 << 20;

    private final Path directory;
    private final FileStore volume;
    private volatile boolean direct;
    private volatile boolean directWorks;

    public FileDisk(Path directory) throws IOException {
        this.directory = directory;
        this.volume = Files.getFileStore(directory);
        // Linux keeps direct writes and cached reads of one file coherent, which the store relies on.
        this.direct = SYSTEM.equals("Linux") && Geometry.STANDARD.blockBytes() % volume.getBlockSize() == 0;
    }

    /** Makes a directory's entries durable. Windows cannot open a directory; NTFS journals them instead. */
    public static void syncDirectory(Path directory) throws IOException {
        if (!SYSTEM.startsWith("Windows")) {
            try (FileChannel channel = FileChannel.open(directory, READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public void syncDirectory() throws IOException {
        syncDirectory(directory);
    }

    @Override
    public DiskFile open(String name, Access access) throws IOException {
        Path path = directory.resolve(name);
        if (access == Access.READ || (access == Access.READ_BLOCKS && !directWorks)) {
            return new OpenFile(FileChannel.open(path, READ));
        }
        if (access == Access.READ_BLOCKS) {
            return new OpenFile(FileChannel.open(path, READ, ExtendedOpenOption.DIRECT));
        }
        if (access == Access.BLOCKS && direct) {
            try {
                DiskFile file = new OpenFile(FileChannel.open(path, READ, WRITE, CREATE, ExtendedOpenOption.DIRECT));
                directWorks = true;
                return file;
            } catch (IOException | UnsupportedOperationException refused) {
                // Not every file system has direct I/O. Any other cause fails this second attempt too.
                DiskFile cached = open(name, Access.WRITE);
                direct = false;
                return cached;
            }
        }
        return new OpenFile(FileChannel.open(path, READ, WRITE, CREATE));
    }

    @Override
    public List<String> list() throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
            for (Path file : files) {
                names.add(file.getFileName().toString());
            }
        }
        Collections.sort(names);
        return names;
    }

    @Override
    public long size(String name) throws IOException {
        return Files.size(directory.resolve(name));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(directory.resolve(name));
    }

    @Override
    public long usableBytes() throws IOException {
        return volume.getUsableSpace();
    }

    @Override
    public String describe(String name) {
        return directory.resolve(name).toString();
    }

    private record OpenFile(FileChannel channel) implements DiskFile {
        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            long start = offset - into.position();
            while (into.hasRemaining()) {
                if (channel.read(into, start + into.position()) < 0) {
                    return;
                }
            }
        }

        @Override
        public void write(ByteBuffer from, long offset) throws IOException {
            long start = offset - from.position();
            while (from.hasRemaining()) {
                int bytes = from.isDirect() ? from.remaining() : Math.min(from.remaining(), HEAP_WRITE_BYTES);
                int written = channel.write(from.slice(from.position(), bytes), start + from.position());
                from.position(from.position() + written);
            }
        }

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        @Override
        public void truncate(long size) throws IOException {
            channel.truncate(size);
        }

        @Override
        public void sync() throws IOException {
            channel.force(false);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
