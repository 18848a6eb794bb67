package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads records and large bodies without ever making the engine wait for the disk. Engine thread only. */
public final class Records {
    private final Disk disk;
    private final Workers workers;
    private final RecordReader reader;
    private final RecordTable table;
    private final BodyFiles bodies;
    private final ColdRecords cold;
    private final Supplier<Log> log;

    Records(
            Disk disk,
            Geometry geometry,
            Workers workers,
            RecordTable table,
            BodyFiles bodies,
            ColdRecords cold,
            Supplier<Log> log) {
        this.disk = disk;
        this.reader = new RecordReader(disk, geometry);
        this.workers = workers;
        this.table = table;
        this.bodies = bodies;
        this.cold = cold;
        this.log = log;
    }

    /** Whether {@link #copy} would work, now and until the next step. If not, {@link #fetch} it. */
    public boolean isAtHand(long id) {
        return log.get().mirrorOf(spotOf(id)) != null || cold.get(id) != null;
    }

    /** Writes the length and content of a record that is at hand. */
    public void copy(long id, Encoder out) {
        Spot spot = spotOf(id);
        ByteBuffer mirror = log.get().mirrorOf(spot);
        ByteBuffer source = mirror != null ? mirror : Objects.requireNonNull(cold.get(id));
        int start = (mirror != null ? spot.offset() : 0) + Entries.RECORD_HEADER_BYTES;
        int length = spot.length() - Entries.RECORD_HEADER_BYTES;
        out.putInt(length).putRaw(source, start, length);
    }

    /** The content of a record that is at hand, valid until {@code scratch} is next used. */
    public Bytes read(long id, Encoder scratch) {
        scratch.clear();
        copy(id, scratch);
        return new Decoder(scratch.bytes()).getBytes();
    }

    /**
     * Brings live records to hand. {@code then} is told if the first is damaged; a later one is merely left out, and
     * reported when it is the first.
     */
    public void fetch(List<Long> ids, Consumer<Optional<DamageException>> then) {
        List<Spot> spots = new ArrayList<>(ids.size());
        for (long id : ids) {
            if (spots.isEmpty() || !isAtHand(id)) {
                spots.add(spotOf(id));
            }
        }
        workers.fetch(workers.reads(), () -> readWhole(spots), found -> {
            cold.evict();
            for (int i = 0; i < found.size(); i++) {
                cold.put(spots.get(i).id(), found.get(i));
            }
            // A record that died or moved meanwhile may have lost its file, and that is no damage.
            Spot first = spots.get(0);
            boolean damaged = found.isEmpty() && first.equals(table.find(first.id()));
            then.accept(damaged ? Optional.of(first.damage(disk)) : Optional.empty());
        });
    }

    public int contentBytes(long id) {
        return spotOf(id).length() - Entries.RECORD_HEADER_BYTES;
    }

    public boolean hasBodyFile(long id) {
        return bodies.fileOf(id) != 0;
    }

    /** Reads one part of a live record's large body. It is empty if the record dies meanwhile. */
    public void fetchBodyPart(long id, int part, Consumer<Optional<Bytes>> then, Consumer<DamageException> damaged) {
        long file = bodies.fileOf(id);
        workers.fetch(
                workers.reads(),
                (Workers.Job<Runnable>) () -> {
                    try {
                        Bytes bytes = BodyFiles.read(disk, file, part);
                        return () -> then.accept(Optional.of(bytes));
                    } catch (DamageException e) {
                        return () -> {
                            if (table.find(id) == null) {
                                then.accept(Optional.empty());
                            } else {
                                damaged.accept(e);
                            }
                        };
                    }
                },
                Runnable::run);
    }

    /** Those up to the first that is not whole. */
    private List<ByteBuffer> readWhole(List<Spot> spots) throws IOException {
        List<ByteBuffer> found;
        try {
            found = reader.read(spots);
        } catch (NoSuchFileException e) {
            return spots.size() > 1 ? readWhole(spots.subList(0, 1)) : List.of();
        }
        int whole = 0;
        while (whole < found.size() && ColdRecords.isWhole(spots.get(whole), found.get(whole))) {
            whole++;
        }
        return found.subList(0, whole);
    }

    private Spot spotOf(long id) {
        return Objects.requireNonNull(table.find(id), "only a live record is read");
    }
}
