package io.lanner.store;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.Recording;
import io.lanner.fuzz.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The store's files. Each checksum in an input is put right, unless it is zero, so both sides of it are reached. */
public final class StoreSubjects {
    private static final Geometry GEOMETRY = new Geometry(64, 1024, 128, 1024);
    private static final int SEGMENTS = 3;
    private static final long BODY_FILE = 7;

    private static final Map<String, ByteBuffer> EMPTY = written(0, false);
    private static final Map<String, ByteBuffer> CHECKPOINTED = written(30, true);
    private static final long SALT = EMPTY.get(FileNames.CHECKPOINT).getLong(Integer.BYTES);

    private StoreSubjects() {}

    public static List<Subject> all() {
        return List.of(
                Subject.ofBytes("log", StoreSubjects::log, StoreSubjects::logs),
                Subject.ofBytes("segment without a checkpoint", StoreSubjects::strays, StoreSubjects::logs),
                Subject.ofBytes(
                        "checkpoint",
                        StoreSubjects::checkpoint,
                        () -> Stream.of(EMPTY, CHECKPOINTED)
                                .map(files -> files.get(FileNames.CHECKPOINT).array())
                                .map(twice -> Arrays.copyOf(twice, twice.length / 2))),
                Subject.ofBytes("body", StoreSubjects::body, Subject.utf8("sum:body")),
                Subject.ofBytes(
                        "format",
                        StoreSubjects::format,
                        () -> Stream.of(FormatFile.encode().array())),
                Subject.ofText("file name", StoreSubjects::fileName, FileNames.segment(26)));
    }

    /** Keeps one map, and notes each change. One that is a live record's id retains it. */
    private static final class Owner implements StateMachine {
        final Store store;
        final PagedMap map;
        final List<String> changes = new ArrayList<>();

        Owner(Store store) {
            this.store = store;
            this.map = store.newMap(1);
        }

        Owner(Disk disk) throws IOException {
            this(new Store(disk, GEOMETRY, Workers.direct(), new Stopped(), new Random(0)));
        }

        @Override
        public void save(Encoder out) {
            map.save(out);
        }

        @Override
        public void restore(Decoder in) {
            map.restore(in);
        }

        @Override
        public void replay(Bytes change) {
            changes.add(HexFormat.of().formatHex(change.toArray()));
            long id = change.length() == Long.BYTES ? new Decoder(change).getLong() : 0;
            if (store.tables().records().find(id) != null && !map.find(id)) {
                store.retain(id);
                map.insert(id).setValue(0, id);
            }
        }
    }

    private static final class Stopped implements Time {
        @Override
        public long wallMs() {
            return 0;
        }

        @Override
        public long elapsedNs() {
            return 0;
        }
    }

    private static Map<String, ByteBuffer> written(int records, boolean checkpointed) {
        Disk disk = Recording.diskOf(Map.of());
        try {
            Owner owner = new Owner(disk);
            Store store = owner.store;
            store.recover(owner);
            for (int i = 0; i < records; i++) {
                long id = store.put(Bytes.of(new byte[7 * i % 50]), i % 5 == 4 ? store.newBody() : null);
                if (i % 4 != 3) {
                    Bytes change = new Encoder(8).putLong(id).bytes();
                    store.append(change);
                    owner.replay(change);
                }
                if (i % 3 != 1) {
                    store.want(store.latestBatch());
                    store.step(true);
                }
            }
            while (checkpointed && !store.settle()) {
                store.step(true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, ByteBuffer> files = Recording.filesOf(disk);
        files.keySet().removeIf(name -> name.startsWith(FileNames.SPARE));
        return files;
    }

    /** The segments, one after another. */
    private static Stream<byte[]> logs() {
        return Stream.of(1, 4, 15).map(records -> {
            ByteBuffer log = ByteBuffer.allocate(SEGMENTS * GEOMETRY.segmentBytes());
            written(records, false).forEach((name, bytes) -> {
                int segment = (int) FileNames.numberOf(FileNames.LOG, name);
                if (segment != 0) {
                    log.position((segment - 1) * GEOMETRY.segmentBytes()).put(bytes);
                }
            });
            return Arrays.copyOf(log.array(), log.position());
        });
    }

    private static Map<String, ByteBuffer> withLog(byte[] input) {
        Map<String, ByteBuffer> files = new TreeMap<>(EMPTY);
        int previous = 0;
        for (int segment = 1, from = 0; segment <= SEGMENTS && from <= input.length; segment++) {
            int to = from + GEOMETRY.segmentBytes();
            ByteBuffer bytes = ByteBuffer.wrap(Arrays.copyOfRange(input, from, Math.min(to, input.length)));
            for (int at = 0; at + BatchHeader.BYTES <= bytes.limit(); at += GEOMETRY.blockBytes()) {
                if (bytes.getShort(at) == ('L' << 8 | 'N') && BatchHeader.checksumAt(bytes, at) != 0) {
                    previous = sealBatch(bytes, segment, at, previous);
                }
            }
            files.put(FileNames.segment(segment), bytes);
            from = to;
        }
        return files;
    }

    private static int sealBatch(ByteBuffer bytes, int segment, int at, int previous) {
        int start = at + BatchHeader.BYTES;
        int length = bytes.getInt(at + 16);
        int checksum = 0;
        if (length >= 0 && length <= bytes.limit() - start) {
            sealEntries(bytes, segment, start, start + length);
            checksum = bytes.getInt(at + 20) == 0 ? 0 : Checksums.of(bytes, start, length);
        }
        return new BatchHeader(
                        segment,
                        at,
                        length,
                        checksum,
                        bytes.getInt(at + 24) == 0 ? 0 : previous,
                        bytes.getInt(at + 28) != 0,
                        0)
                .write(bytes, at, SALT);
    }

    private static void sealEntries(ByteBuffer bytes, int segment, int from, int to) {
        for (int at = from; at + Entries.CHANGE_HEADER_BYTES <= to; at += Entries.length(bytes, at)) {
            int length = Entries.length(bytes, at);
            if (length < Entries.CHANGE_HEADER_BYTES || length > to - at) {
                return;
            }
            if (bytes.getInt(at + 4) != 0) {
                int checksum = Checksums.of(bytes, at + 8, length - 8);
                bytes.putInt(at + 4, Entries.isRecord(bytes, at) ? checksum : checksum ^ segment);
            }
        }
    }

    private static boolean log(byte[] input) throws IOException {
        Map<String, ByteBuffer> files = withLog(input);
        Inspection inspection = new Inspection(Recording.diskOf(files), GEOMETRY);
        Owner inspected = new Owner(inspection.store());
        inspection.load(inspected);
        List<String> damage = inspection.damage();
        readAll(inspection, input.length);

        Disk disk = Recording.diskOf(files);
        Owner first = new Owner(disk);
        try {
            first.store.recover(first);
        } catch (DamageException e) {
            return refused(e);
        }
        same(List.of(), damage);
        same(inspected.changes, first.changes);
        same(first.map.size(), first.store.recordCount());

        // What was recovered has to take more, and give all of it back.
        first.store.append(Bytes.of(new byte[] {1}));
        first.changes.add("01");
        long batch = first.store.latestBatch();
        first.store.want(batch);
        while (first.store.durableBatch() < batch) {
            first.store.step(true);
        }
        Owner second = new Owner(disk);
        second.store.recover(second);
        same(first.map.size(), second.map.size());
        claim(second.changes.isEmpty() || second.changes.equals(first.changes), "a second start replays the same");
        return true;
    }

    private static boolean strays(byte[] input) throws IOException {
        Map<String, ByteBuffer> files = withLog(input);
        files.remove(FileNames.CHECKPOINT);
        Inspection inspection = new Inspection(Recording.diskOf(files), GEOMETRY);
        inspection.load(new Owner(inspection.store()));
        int found = 0;
        for (boolean whole : readAll(inspection, input.length)) {
            claim(whole, "a record that was found by its checksum can be read");
            found++;
        }
        return found > 0;
    }

    /** Whether each record is whole. */
    private static List<Boolean> readAll(Inspection inspection, int logBytes) throws IOException {
        List<Long> ids = new ArrayList<>();
        for (long id = inspection.recordAfter(0); id != 0; id = inspection.recordAfter(id)) {
            ids.add(id);
            claim(ids.size() * Entries.RECORD_HEADER_BYTES <= logBytes, "the records come to an end");
        }
        return inspection.read(ids).stream().map(found -> found.isPresent()).toList();
    }

    /** The input is one of the file's two copies. */
    private static boolean checkpoint(byte[] input) throws IOException {
        ByteBuffer copy = ByteBuffer.wrap(input);
        ByteBuffer file = ByteBuffer.allocate(2 * input.length).put(input);
        if (input.length >= Integer.BYTES && copy.getInt(0) != 0) {
            copy.putInt(0, Checksums.of(copy, Integer.BYTES, input.length - Integer.BYTES));
        }
        Map<String, ByteBuffer> files = new TreeMap<>(CHECKPOINTED);
        files.put(FileNames.CHECKPOINT, file.put(input).flip());
        Disk disk = Recording.diskOf(files);
        Owner owner = new Owner(disk);
        Tables tables = owner.store.tables();
        CheckpointFile checkpoint;
        try {
            checkpoint = CheckpointFile.read(disk);
            tables.restore(checkpoint.state(), owner);
            new LogReader(disk, GEOMETRY, checkpoint.salt()).read(checkpoint.point(), (segment, bytes, at) -> {});
            tables.segments().reach(1);
            tables.bodies().liveFiles();
            for (boolean more = owner.map.seekFirst(); more; more = owner.map.next()) {
                tables.records().find(owner.map.key());
            }
        } catch (DamageException | MessageQueueException e) {
            return refused(e);
        }
        same(input, Arrays.copyOf(checkpoint.encode().array(), input.length));
        Bytes saved = tables.save(owner);
        Owner again = new Owner(disk);
        again.store.tables().restore(saved, again);
        same(saved.toArray(), again.store.tables().save(again).toArray());
        return true;
    }

    private static boolean body(byte[] input) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(input);
        boolean sealed = input.length >= Integer.BYTES && bytes.getInt(0) != 0;
        if (sealed) {
            BodyFiles.seal(BODY_FILE, 0, bytes);
        }
        Disk disk = Recording.diskOf(Map.of(BodyFiles.nameOf(BODY_FILE), bytes));
        try {
            Bytes part = BodyFiles.read(disk, BODY_FILE, 0);
            same(input, BodyFiles.seal(BODY_FILE, 0, BodyFiles.unsealed(part)).array());
            return true;
        } catch (DamageException e) {
            claim(!sealed, "a sealed part is read");
            return refused(e);
        }
    }

    private static boolean format(byte[] input) throws IOException {
        try {
            FormatFile.check(Recording.diskOf(Map.of(FileNames.FORMAT, ByteBuffer.wrap(input))));
        } catch (DamageException | MessageQueueException e) {
            return refused(e);
        }
        claim(new String(input, US_ASCII).contains("Lanner data format "), "only a format file passes for one");
        return true;
    }

    private static boolean fileName(String name) {
        long number = FileNames.numberOf(FileNames.LOG, name);
        if (number != 0) {
            same(name.toLowerCase(Locale.ROOT), FileNames.of(FileNames.LOG, number));
        }
        return number != 0;
    }
}
