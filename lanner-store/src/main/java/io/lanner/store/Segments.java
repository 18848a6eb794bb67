package io.lanner.store;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How much of each segment file is still alive. Engine thread only. */
final class Segments {
    static final class Segment {
        final int number;
        final long fileBytes;
        long liveBytes;

        /** Every record that it has ever held has an id in this range. */
        long firstId = Long.MAX_VALUE;

        long lastId;

        Segment(int number, long fileBytes) {
            this.number = number;
            this.fileBytes = fileBytes;
        }
    }

    private final int logSegmentBytes;
    private final Map<Integer, Segment> byNumber = new LinkedHashMap<>();
    private int lastLog;
    private int lastCold;
    private long deadBytes;

    Segments(int logSegmentBytes) {
        this.logSegmentBytes = logSegmentBytes;
    }

    Collection<Segment> all() {
        return byNumber.values();
    }

    boolean contains(int number) {
        return byNumber.containsKey(number);
    }

    /** About what the next checkpoint will free. */
    long deadBytes() {
        return deadBytes;
    }

    long fileBytes() {
        long bytes = 0;
        for (Segment segment : all()) {
            bytes += segment.fileBytes;
        }
        return bytes;
    }

    /** Takes note of every log segment up to this one. */
    void reach(int logSegment) {
        while (lastLog < logSegment) {
            if (lastLog > 0 && get(lastLog).liveBytes == 0) {
                deadBytes += logSegmentBytes;
            }
            lastLog++;
            byNumber.put(lastLog, new Segment(lastLog, logSegmentBytes));
        }
    }

    int newColdNumber() {
        return --lastCold;
    }

    void addCold(int number, long fileBytes) {
        byNumber.put(number, new Segment(number, fileBytes));
    }

    void add(Spot record) {
        reach(record.segment());
        Segment segment = get(record.segment());
        segment.liveBytes += record.length();
        segment.firstId = Math.min(segment.firstId, record.id());
        segment.lastId = Math.max(segment.lastId, record.id());
    }

    void subtract(Spot record) {
        Segment segment = get(record.segment());
        segment.liveBytes -= record.length();
        if (segment.liveBytes == 0 && segment.number != lastLog) {
            deadBytes += segment.fileBytes;
        }
    }

    /** Forgets, and returns, the segments that a checkpoint taken now will not need. */
    List<Integer> removeDead() {
        List<Integer> dead = new ArrayList<>();
        for (Iterator<Segment> each = all().iterator(); each.hasNext(); ) {
            Segment segment = each.next();
            if (segment.liveBytes == 0 && segment.number != lastLog) {
                dead.add(segment.number);
                each.remove();
            }
        }
        deadBytes = 0;
        return dead;
    }

    void save(Encoder out) {
        out.putInt(lastLog).putInt(lastCold).putInt(byNumber.size());
        for (Segment segment : all()) {
            out.putInt(segment.number).putLong(segment.fileBytes).putLong(segment.liveBytes);
            out.putLong(segment.firstId).putLong(segment.lastId);
        }
    }

    void restore(Decoder in) {
        lastLog = in.getInt();
        lastCold = in.getInt();
        for (int left = in.getInt(); left > 0; left--) {
            Segment segment = new Segment(in.getInt(), in.getLong());
            segment.liveBytes = in.getLong();
            segment.firstId = in.getLong();
            segment.lastId = in.getLong();
            byNumber.put(segment.number, segment);
        }
        if (lastLog < 0 || lastCold > 0 || (lastLog > 0 && !contains(lastLog))) {
            throw Decoder.garbled("the checkpoint's list of segments lacks the latest");
        }
    }

    private Segment get(int number) {
        Segment segment = byNumber.get(number);
        if (segment == null) {
            throw new IllegalStateException("a record lies in the unknown segment " + number);
        }
        return segment;
    }
}
