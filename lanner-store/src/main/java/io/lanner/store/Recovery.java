package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Brings a store from whatever a crash left to a log that can be appended to. It may itself be cut short anywhere. */
final class Recovery {
    private static final int TORN_TAILS_KEPT = 4;

    record Result(
            Log log,
            long salt,
            int replayedFrom,
            long replayedBytes,
            @Nullable Bytes mark) {}

    private final Medium medium;
    private final Disk disk;
    private final DiskSpace space;
    private final Tables tables;
    private final StateMachine machine;
    private @Nullable Bytes mark;

    Recovery(Medium medium, Tables tables, StateMachine machine) {
        this.medium = medium;
        this.disk = medium.disk();
        this.space = medium.space();
        this.tables = tables;
        this.machine = machine;
    }

    Result run(RandomGenerator random) throws IOException {
        // A killed process can leave renames and writes that are visible and not durable. Nothing may build on those.
        disk.syncDirectory();
        List<String> files = disk.list();
        for (String name : files) {
            if (FileNames.numberOf(FileNames.SPARE, name) != 0) {
                space.adopt(name);
            }
        }
        CheckpointFile checkpoint = restoreOrCreate(files, random);
        if (medium.replication() != null) {
            cutBackTo(checkpoint.point());
        }
        LogReader reader = new LogReader(disk, medium.geometry(), checkpoint.salt());
        LogEnd end = reader.read(checkpoint.point(), this::replay);
        LogPoint point = end.point();
        refuseIfDamaged(checkpoint.point(), end);
        for (int segment = Math.max(checkpoint.point().segment(), point.segment() - 1);
                segment <= point.segment();
                segment++) {
            makeDurable(segment, reader);
        }
        ByteBuffer tail = reader.load(point.segment());
        tables.segments().reach(point.segment());
        if (medium.replication() == null) {
            tables.dropUnfinished();
        }
        sweep();
        if (end instanceof LogEnd.Torn torn) {
            keepAside(point, tail.slice(point.offset(), torn.bytes()));
        }
        space.measure();

        LogWriter writer = new LogWriter(disk, space, medium.time(), checkpoint.salt(), random.nextLong(), point);
        Log log = new Log(medium, writer, point, tail);
        LogPoint from = checkpoint.point();
        long replayedBytes =
                (long) (point.segment() - from.segment()) * medium.geometry().segmentBytes()
                        + point.offset()
                        - from.offset();
        return new Result(log, checkpoint.salt(), from.segment(), replayedBytes, mark);
    }

    /** What a replica has logged since was not synced, and if it led, may never have been agreed. */
    private void cutBackTo(LogPoint point) throws IOException {
        for (String name : disk.list()) {
            if (FileNames.numberOf(FileNames.LOG, name) > point.segment()) {
                disk.delete(name); // As a spare it could get its number back, with batches that would pass there.
            }
        }
        try (DiskFile file = disk.open(FileNames.segment(point.segment()), Disk.Access.WRITE)) {
            file.truncate(point.offset());
        }
    }

    private void replay(int segment, ByteBuffer bytes, int offset) {
        if (Entries.isRecord(bytes, offset)
                && Entries.id(bytes, offset) < tables.records().nextId()) {
            throw new DamageException(disk, FileNames.segment(segment), "the order of the messages at byte " + offset);
        }
        tables.replay(segment, bytes, offset, machine);
    }

    /** False for an empty directory, and for what a first start leaves when it is cut short. */
    static boolean hasBeenSetUp(Disk disk) throws IOException {
        for (String name : disk.list()) {
            if (name.equals(FileNames.FORMAT) || (name.startsWith(FileNames.LOG) && disk.size(name) > 0)) {
                return true;
            }
        }
        return false;
    }

    private CheckpointFile restoreOrCreate(List<String> files, RandomGenerator random) throws IOException {
        String firstSegment = FileNames.segment(LogPoint.FIRST.segment());
        CheckpointFile checkpoint;
        if (files.contains(FileNames.CHECKPOINT)) {
            checkpoint = CheckpointFile.read(disk);
            mark = tables.restore(checkpoint.state(), machine);
        } else {
            if (hasBeenSetUp(disk)) {
                throw CheckpointFile.missing(disk);
            }
            disk.open(firstSegment, Disk.Access.WRITE).close();
            disk.syncDirectory();
            checkpoint = new CheckpointFile(random.nextLong(), LogPoint.FIRST, tables.save(machine));
            space.replace(FileNames.CHECKPOINT, checkpoint.encode());
        }
        if (!files.contains(FileNames.FORMAT)) {
            space.replace(FileNames.FORMAT, FormatFile.encode());
        }
        return checkpoint;
    }

    private void refuseIfDamaged(LogPoint start, LogEnd end) throws IOException {
        Optional<DamageException> damage = end.damage(disk);
        if (damage.isPresent()) {
            throw damage.get();
        }
        // Measured against the start, since the last batch can be whole and have lost its padding to a torn write.
        String file = FileNames.segment(start.segment());
        if (disk.size(file) < start.offset()) {
            throw new DamageException(disk, file, "it has been cut short, and the latest messages with it");
        }
        Set<String> present = Set.copyOf(disk.list());
        for (Segments.Segment segment : tables.segments().all()) {
            if (!present.contains(FileNames.segment(segment.number))) {
                throw new DamageException(
                        disk,
                        FileNames.segment(segment.number),
                        "it is missing, with " + segment.liveBytes + " bytes of messages");
            }
        }
    }

    private void makeDurable(int segment, LogReader reader) throws IOException {
        try (DiskFile file = disk.open(FileNames.segment(segment), Disk.Access.WRITE)) {
            try {
                file.sync();
            } catch (IOException e) {
                // The cache goes on showing what that sync dropped, and the next start's would pass without writing it.
                try {
                    file.write(reader.load(segment).duplicate(), 0);
                } catch (IOException again) {
                    e.addSuppressed(again);
                }
                throw e;
            }
        }
    }

    /** Removes the files that the recovered state does not know: dead ones, and those of work cut short. */
    private void sweep() throws IOException {
        Set<Long> liveBodies = tables.bodies().liveFiles();
        for (String name : disk.list()) {
            int log = (int) FileNames.numberOf(FileNames.LOG, name);
            int cold = (int) -FileNames.numberOf(FileNames.COLD, name);
            long body = FileNames.numberOf(FileNames.BODY, name);
            if (log != 0 && !tables.segments().contains(log)) {
                space.retire(name);
            } else if ((cold != 0 && !tables.segments().contains(cold))
                    || (body != 0 && !liveBodies.contains(body))
                    || name.endsWith(FileNames.UNFINISHED)) {
                disk.delete(name);
            } else if (body != 0) {
                space.countBodyBytes(disk.size(name));
            }
        }
        disk.syncDirectory();
    }

    private void keepAside(LogPoint point, ByteBuffer torn) throws IOException {
        String name = FileNames.of(FileNames.TORN, ((long) point.segment() << Integer.SIZE) | point.offset());
        disk.delete(name);
        space.tryToCreate(name, Disk.Access.WRITE, file -> file.write(torn.rewind(), 0));
        List<String> kept = disk.list().stream()
                .filter(each -> each.startsWith(FileNames.TORN))
                .toList();
        for (String old : kept.subList(0, Math.max(0, kept.size() - TORN_TAILS_KEPT))) {
            disk.delete(old);
        }
    }
}
