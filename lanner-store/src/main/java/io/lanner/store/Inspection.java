package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a store that may be damaged, going on past whatever is not whole. It changes no data. For one thread. */
public final class Inspection implements Closeable {
    /**
     * A record that is whole.
     *
     * @param bodyFile 0 unless its body is in a file of its own
     */
    public record Found(Bytes content, long bodyFile) {}

    private final Disk disk;
    private final Geometry geometry;
    private final RecordReader recordReader;
    private final Set<String> files;
    private final Store store;
    private final Tables tables;
    private final Map<String, String> firstDamage = new LinkedHashMap<>();
    private final Map<String, Integer> damageCounts = new LinkedHashMap<>();

    /** Where a search of the segments found records that the table does not have: segment, offset and length. */
    private final PagedMap strays;

    private boolean lostCheckpoint;
    private boolean lostPages;
    private boolean lostLog;

    public Inspection(Disk disk, Geometry geometry) throws IOException {
        this.disk = disk;
        this.geometry = geometry;
        this.recordReader = new RecordReader(disk, geometry);
        this.files = new LinkedHashSet<>(disk.list());
        try {
            if (files.contains(FileNames.FORMAT)) {
                FormatFile.check(disk);
            }
        } catch (DamageException e) {
            note(e);
        }
        // An empty file in place of a missing one makes each of its pages damaged.
        Disk.Access access = files.contains(FileNames.PAGES) ? Disk.Access.READ : Disk.Access.WRITE;
        DiskFile pages = disk.open(FileNames.PAGES, access);
        this.store = new Store(disk, geometry, Workers.direct(), new StoppedTime(), new Random(0), pages, null);
        this.tables = store.tables();
        this.strays = store.newMap(3);
    }

    /** For making maps, and retaining and releasing records. */
    public Store store() {
        return store;
    }

    /** Restores and replays all that is whole. After damage, the machine meets changes that it has to skip. */
    public void load(StateMachine machine) throws IOException {
        CheckpointFile checkpoint = readCheckpoint();
        if (checkpoint != null) {
            tables.pages().tolerate(damage -> {
                lostPages = true;
                note(damage);
            });
            tables.restore(checkpoint.state(), machine);
            replay(checkpoint, machine);
        }
        if (lostCheckpoint || lostPages) {
            findStrays();
        }
    }

    /** Whether some of what says which queue a record is in has been lost. */
    public boolean hasLostOrder() {
        return lostCheckpoint || lostPages || lostLog;
    }

    /** One line for each damaged file. */
    public List<String> damage() {
        List<String> lines = new ArrayList<>();
        firstDamage.forEach((file, first) -> {
            int more = damageCounts.getOrDefault(file, 1) - 1;
            lines.add(more == 0 ? first : first + ", and " + more + " more places");
        });
        return lines;
    }

    /** The next record, by id, that nobody has released; or 0. Without a checkpoint that is every one on the disk. */
    public long recordAfter(long id) {
        if (lostCheckpoint) {
            return strays.seek(id + 1) ? strays.key() : 0;
        }
        return tables.records().idAfter(id);
    }

    /** Each record in turn, empty where it is lost. */
    public List<Optional<Found>> read(List<Long> ids) throws IOException {
        Map<Long, Spot> spots = new LinkedHashMap<>();
        for (long id : ids) {
            Spot spot = locate(id);
            if (spot != null && files.contains(FileNames.segment(spot.segment()))) {
                spots.put(id, spot);
            } else if (spot != null) {
                note(new DamageException(disk, FileNames.segment(spot.segment()), "it is missing"));
            }
        }
        List<Spot> wanted = List.copyOf(spots.values());
        List<ByteBuffer> bytes = recordReader.read(wanted);
        Map<Long, Found> found = new LinkedHashMap<>();
        for (int i = 0; i < wanted.size(); i++) {
            Spot spot = wanted.get(i);
            ByteBuffer record = bytes.get(i);
            if (ColdRecords.isWhole(spot, record)) {
                int header = Entries.RECORD_HEADER_BYTES;
                Bytes content = new Bytes(record.array(), header, spot.length() - header);
                found.put(spot.id(), new Found(content, Entries.bodyFile(record, 0)));
            } else {
                note(spot.damage(disk));
            }
        }
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    /** Empty if it is lost. */
    public Optional<Bytes> readBodyPart(long bodyFile, int part) throws IOException {
        try {
            return Optional.of(BodyFiles.read(disk, bodyFile, part));
        } catch (DamageException e) {
            note(e);
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private @Nullable CheckpointFile readCheckpoint() throws IOException {
        try {
            return CheckpointFile.read(disk);
        } catch (DamageException e) {
            note(e);
        } catch (NoSuchFileException e) {
            if (!Recovery.hasBeenSetUp(disk)) {
                return null;
            }
            note(CheckpointFile.missing(disk));
        }
        lostCheckpoint = true;
        return null;
    }

    private void replay(CheckpointFile checkpoint, StateMachine machine) throws IOException {
        LogReader reader = new LogReader(disk, geometry, checkpoint.salt());
        LogReader.Visitor apply = (segment, bytes, offset) -> {
            // Where a write was lost, the records of a recycled file show through. Their ids are old.
            if (!Entries.isRecord(bytes, offset)
                    || Entries.id(bytes, offset) >= tables.records().nextId()) {
                tables.replay(segment, bytes, offset, machine);
            }
        };
        for (LogPoint from = checkpoint.point(); from != null; ) {
            LogEnd end = reader.read(from, apply);
            Optional<DamageException> damage = end.damage(disk);
            if (damage.isEmpty()) {
                return;
            }
            note(damage.get());
            lostLog = true;
            from = end instanceof LogEnd.Damaged damaged ? damaged.next() : reader.firstBatchAfter(end.point());
            if (from != null) {
                replayGap(reader, end.point(), from, apply);
            }
        }
    }

    private void replayGap(LogReader reader, LogPoint from, LogPoint to, LogReader.Visitor apply) throws IOException {
        for (int segment = from.segment(); segment <= to.segment(); segment++) {
            if (files.contains(FileNames.segment(segment))) {
                ByteBuffer bytes = reader.load(segment);
                int end = segment == to.segment() ? Math.min(to.offset(), bytes.limit()) : bytes.limit();
                pickEntries(bytes.slice(0, end), segment, segment == from.segment() ? from.offset() : 0, apply);
            }
        }
    }

    private void findStrays() throws IOException {
        for (String name : files) {
            int segment = (int) (FileNames.numberOf(FileNames.LOG, name) - FileNames.numberOf(FileNames.COLD, name));
            if (segment == 0) {
                continue;
            }
            ByteBuffer content = ByteBuffer.allocate(Math.toIntExact(disk.size(name)));
            try (DiskFile file = disk.open(name, Disk.Access.READ)) {
                file.read(content, 0);
            }
            pickEntries(content, segment, 0, (number, bytes, offset) -> {
                if (Entries.isRecord(bytes, offset) && locate(Entries.id(bytes, offset)) == null) {
                    strays.insert(Entries.id(bytes, offset)).setValue(0, number);
                    strays.setValue(1, offset).setValue(2, Entries.length(bytes, offset));
                }
            });
        }
    }

    /** Finds entries by their checksums alone, trying each byte in turn where one does not follow another. */
    private static void pickEntries(ByteBuffer bytes, int segment, int from, LogReader.Visitor visitor)
            throws IOException {
        for (int at = from; at < bytes.limit(); ) {
            if (Entries.isWholeRecord(bytes, at) || Entries.isWholeChange(bytes, segment, at)) {
                visitor.onEntry(segment, bytes, at);
                at += Entries.length(bytes, at);
            } else {
                at++;
            }
        }
    }

    private @Nullable Spot locate(long id) {
        Spot spot = tables.records().find(id);
        if (spot == null && strays.find(id)) {
            return new Spot(id, (int) strays.value(0), (int) strays.value(1), (int) strays.value(2));
        }
        return spot;
    }

    private void note(DamageException damage) {
        firstDamage.putIfAbsent(damage.file(), String.valueOf(damage.getMessage()));
        damageCounts.merge(damage.file(), 1, Integer::sum);
    }

    /** Nothing that an inspection does falls due, and its findings must not depend on when it runs. */
    private static final class StoppedTime implements Time {
        @Override
        public long wallMs() {
            return 0;
        }

        @Override
        public long elapsedNs() {
            return 0;
        }
    }
}
