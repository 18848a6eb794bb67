package io.lanner.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.Scratch;
import io.lanner.benchmarks.report.Fields;
import io.lanner.embedded.Backup;
import io.lanner.embedded.Embedded;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times export, import, backup and restore beside the library and the disk beneath them, on a backlog and on a tenth of it. */
public final class Copies {
    public static final int ROUNDS = 3;

    /** The most that a backlog's bodies add up to. */
    private static final long MOST_BYTES = 1L << 30;

    private interface Work {
        void run() throws IOException;
    }

    private final QueueManager manager;
    private final Path data;
    private final Path scratch;
    private final Bodies bodies;
    private final MessageQueue source;

    private Copies(QueueManager manager, Path data, Bodies bodies) throws IOException {
        this.manager = manager;
        this.data = data;
        this.scratch = Files.createDirectories(data.resolveSibling("copies"));
        this.bodies = bodies;
        this.source = manager.ensureQueue("source");
    }

    /** It leaves the backlog in the server's queue {@code source}, for the command line's turn. */
    static Fields run(Path data, Bodies bodies, int most) throws IOException {
        int messages = (int) Math.min(most, MOST_BYTES / bodies.meanBytes());
        Fields figures = new Fields().with("messages", messages);
        Path embedded = data.resolveSibling("embedded");
        try (QueueManager manager = Embedded.open(embedded)) {
            Copies copies = new Copies(manager, embedded, bodies);
            copies.files("", messages / 2, false); // Only warms up.
            figures.with(copies.files("embedded", messages, false));
        }
        try (QueueManager manager = QueueManager.connect(data)) {
            Copies copies = new Copies(manager, data, bodies);
            return figures.with(copies.files("text", messages, true))
                    .with(copies.files("short", Math.max(1, messages / 10), false))
                    .with(copies.files("long", messages, false))
                    .with(copies.backups());
        }
    }

    static OutputStream buffered(OutputStream out) {
        return new BufferedOutputStream(out, 256 << 10);
    }

    private Fields files(String name, int messages, boolean text) throws IOException {
        source.purge();
        Supplier<byte[]> filling = bodiesOf(text);
        Backlog.fill(
                source,
                messages,
                number -> Message.builder()
                        .body(filling.get())
                        .label("Order " + number)
                        .build());
        Path file = scratch.resolve("export");
        Path other = scratch.resolve("other");
        double export = seconds(() -> Files.deleteIfExists(file), () -> export(source, file));
        double bareExport = seconds(
                () -> Files.deleteIfExists(other), () -> BareJson.write(file, other, messages, text, bodiesOf(text)));
        double bareImport = seconds(
                () -> Files.deleteIfExists(other),
                () -> check(BareJson.read(file) == messages, "the export lacks bodies"));
        double imported = seconds(source::purge, () -> {
            try (InputStream in = Files.newInputStream(file)) {
                source.importer().again().from(in, bytes -> {});
            }
        });
        export(source, other);
        check(Files.mismatch(file, other) < 0, "export then import has changed something");

        return new Fields()
                .with(name + "ExportRate", messages / export)
                .with(name + "BareExportRate", messages / bareExport)
                .with(name + "ImportRate", messages / imported)
                .with(name + "BareImportRate", messages / bareImport);
    }

    /** Text is JSON, with a quote to escape in every few bytes. */
    private Supplier<byte[]> bodiesOf(boolean text) {
        Bodies.Source numbered = bodies.source(0);
        byte[] json = "{\"article\":\"K-2041\",\"quantity\":3},".repeat(2048).getBytes(UTF_8);
        return text ? () -> Arrays.copyOf(json, numbered.next().length) : numbered::next;
    }

    private static void export(MessageQueue queue, Path file) throws IOException {
        try (FileOutputStream raw = new FileOutputStream(file.toFile())) {
            queue.export(buffered(raw), bytes -> {});
            raw.getFD().sync();
        }
    }

    /** The bare copy reads what the backup has written, so it has the cache on its side. */
    private Fields backups() throws IOException {
        Path backup = scratch.resolve("backup");
        Path other = scratch.resolve("restored");
        long[] bytes = {0};
        double taken =
                seconds(() -> Scratch.delete(backup), () -> bytes[0] = Backup.take(manager, data, backup, more -> {}));
        double bare = seconds(
                () -> Scratch.delete(other), () -> copyAndSync(backup.resolve("store"), Files.createDirectory(other)));
        double restored = seconds(() -> Scratch.delete(other), () -> Backup.restore(backup, other, more -> {}));
        double mebibytes = bytes[0] / (double) (1 << 20);
        return new Fields()
                .with("backupMiBs", mebibytes / taken)
                .with("restoreMiBs", mebibytes / restored)
                .with("bareCopyMiBs", mebibytes / bare);
    }

    private static void copyAndSync(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.toList()) {
                try (FileChannel copy =
                        FileChannel.open(Files.copy(file, to.resolve(file.getFileName())), StandardOpenOption.WRITE)) {
                    copy.force(true);
                }
            }
        }
    }

    private static double seconds(Work prepare, Work work) throws IOException {
        double[] seconds = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            prepare.run();
            long startNs = System.nanoTime();
            work.run();
            seconds[round] = (System.nanoTime() - startNs) / 1e9;
        }
        return Fields.median(seconds);
    }

    private static void check(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalStateException(problem);
        }
    }
}
