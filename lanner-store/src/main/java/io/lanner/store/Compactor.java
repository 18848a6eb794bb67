package io.lanner.store;

import io.lanner.store.Segments.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Copies the survivors of mostly dead segments into a cold one, so that an old message pins nothing. Engine thread
 * only. Nothing of this is logged: the copies count from the next checkpoint, and until then the originals stay.
 */
final class Compactor {
    /** Compaction starts when files take more than this many quarters of what is alive in them. */
    private static final int TOLERATED_QUARTERS = 7;

    /** The front of a queue that is being drained is about to die anyway. */
    private static final int SLACK_SEGMENTS = 2;

    private static final int RECORDS_PER_STEP = 8192;

    private final Disk disk;
    private final DiskSpace space;
    private final Geometry geometry;
    private final RecordReader recordReader;
    private final Workers workers;
    private final Segments segments;
    private final RecordTable table;
    private final ArrayDeque<Segment> victims = new ArrayDeque<>();
    private List<Spot> survivors = new ArrayList<>();
    private long nextId;
    private boolean copying;

    Compactor(Medium medium, Tables tables) {
        this.disk = medium.disk();
        this.space = medium.space();
        this.geometry = medium.geometry();
        this.recordReader = new RecordReader(disk, geometry);
        this.workers = medium.workers();
        this.segments = tables.segments();
        this.table = tables.records();
    }

    boolean isIdle() {
        return victims.isEmpty() && !copying;
    }

    boolean hasStep() {
        return !victims.isEmpty();
    }

    /** Chooses victims, if it is time to, among the cold segments and the log's before {@code replayedFrom}. */
    void plan(int replayedFrom) {
        if (!isIdle()) {
            return;
        }
        List<Segment> candidates = new ArrayList<>();
        long waste = -(long) SLACK_SEGMENTS * geometry.segmentBytes();
        for (Segment segment : segments.all()) {
            if (segment.number < replayedFrom && segment.liveBytes > 0) {
                long excess = segment.fileBytes - segment.liveBytes * TOLERATED_QUARTERS / 4;
                waste += excess;
                // Tiny cold segments are taken along, or they would pile up.
                if (excess > 0 || segment.fileBytes < geometry.segmentBytes() / 8) {
                    candidates.add(segment);
                }
            }
        }
        if (waste <= 0) {
            return;
        }
        candidates.sort(Comparator.comparingLong(segment -> segment.liveBytes));
        long moving = 0;
        for (Segment segment : candidates) {
            if (moving < geometry.segmentBytes() / 2) {
                victims.add(segment);
                moving += segment.liveBytes;
            }
        }
        nextId = 0;
    }

    /** Looks for survivors a little further, and when all are found has them copied. */
    void step(Runnable afterCopy) {
        Segment victim = victims.getFirst();
        nextId = table.collect(victim, Math.max(nextId, victim.firstId), RECORDS_PER_STEP, survivors);
        if (nextId <= victim.lastId) {
            return;
        }
        victims.removeFirst();
        nextId = 0;
        if (victims.isEmpty()) {
            // A segment that is known now outlasts the copy: its removal would queue behind that on the same worker.
            List<Spot> originals = survivors;
            survivors = new ArrayList<>();
            originals.removeIf(spot -> !segments.contains(spot.segment()));
            if (!originals.isEmpty()) {
                copy(originals, afterCopy);
            }
        }
    }

    private void copy(List<Spot> originals, Runnable afterCopy) {
        int cold = segments.newColdNumber();
        List<Spot> copies = new ArrayList<>(originals.size());
        int offset = 0;
        for (Spot original : originals) {
            copies.add(new Spot(original.id(), cold, offset, original.length()));
            offset += original.length();
        }
        int fileBytes = offset;
        copying = true;
        workers.fetch(workers.upkeep(), () -> write(cold, originals, fileBytes), written -> {
            copying = false;
            if (written) {
                segments.addCold(cold, fileBytes);
                copies.forEach(table::relocate);
                afterCopy.run();
            }
        });
    }

    /** False if there was no space. A damaged record is copied as it is, and found when it is read. */
    private boolean write(int cold, List<Spot> originals, int fileBytes) throws IOException {
        ByteBuffer content = ByteBuffer.allocate(fileBytes);
        recordReader.read(originals).forEach(content::put);
        if (!space.tryToCreate(FileNames.segment(cold), Disk.Access.WRITE, file -> file.write(content.rewind(), 0))) {
            return false;
        }
        disk.syncDirectory();
        return true;
    }
}
