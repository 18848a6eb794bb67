package io.lanner.replicas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What producers were told and what consumers took, and the judge of whether the two agree. Thread-safe. */
final class History {
    /** One message: a part of a producer's transaction. The parts go to the lanes in turn. */
    record Part(int producer, int transaction, int part) {
        static final int LANES = 2;

        int lane() {
            return part % LANES;
        }

        String label() {
            return producer + " " + transaction + " " + part;
        }

        static Part of(String label) {
            String[] fields = label.split(" ", -1);
            return new Part(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Integer.parseInt(fields[2]));
        }

        private long packed() {
            return (long) producer << 56 | (long) transaction << 24 | part;
        }

        private static Part unpacked(long packed) {
            return new Part((int) (packed >>> 56), (int) (packed >>> 24), (int) (packed & 0xFFFFFF));
        }
    }

    enum Outcome {
        ACKNOWLEDGED,
        REFUSED,
        UNKNOWN
    }

    private static final int MOST_FAULTS = 20;

    private final LongStream.Builder[] lanes = {LongStream.builder(), LongStream.builder()};
    private final Map<Outcome, LongStream.Builder> transactions = new EnumMap<>(Outcome.class);
    private long acknowledged;
    private long received;

    synchronized void onSent(int producer, int transaction, int parts, Outcome outcome) {
        transactions
                .computeIfAbsent(outcome, any -> LongStream.builder())
                .add(new Part(producer, transaction, parts).packed());
        acknowledged += outcome == Outcome.ACKNOWLEDGED ? parts : 0;
    }

    /** In the order of its lane, once the receive has been committed. */
    synchronized void onReceived(Part part) {
        lanes[part.lane()].add(part.packed());
        received++;
    }

    synchronized long acknowledged() {
        return acknowledged;
    }

    synchronized long received() {
        return received;
    }

    /** Once, when all that is left has been received. Gives the first few of each kind. */
    synchronized List<String> faults() {
        Map<String, List<Part>> faults = new TreeMap<>();
        BiConsumer<String, Part> fault = (kind, part) ->
                faults.computeIfAbsent(kind, any -> new ArrayList<>()).add(part);
        long[] all = Stream.of(lanes)
                .map(lane -> lane.build().toArray())
                .peek(lane -> checkOrder(lane, fault))
                .flatMapToLong(LongStream::of)
                .sorted()
                .toArray();
        IntStream.range(1, all.length)
                .filter(i -> all[i] == all[i - 1])
                .forEach(i -> fault.accept("repeated", Part.unpacked(all[i])));
        long[] distinct = LongStream.of(all).distinct().toArray();
        BitSet sent = new BitSet();
        transactions.forEach((outcome, ends) -> ends.build().forEach(end -> {
            Part whole = Part.unpacked(end);
            int from = placeOf(distinct, end - whole.part());
            int arrived = placeOf(distinct, end) - from;
            sent.set(from, from + arrived);
            if (arrived > 0 && arrived < whole.part()) {
                fault.accept("partial", whole);
            } else if (arrived == 0 && outcome == Outcome.ACKNOWLEDGED) {
                fault.accept("lost", whole);
            } else if (arrived > 0 && outcome == Outcome.REFUSED) {
                fault.accept("refused and delivered", whole);
            }
        }));
        IntStream.range(0, distinct.length)
                .filter(i -> !sent.get(i))
                .forEach(i -> fault.accept("never sent", Part.unpacked(distinct[i])));
        return faults.entrySet().stream()
                .flatMap(kind ->
                        kind.getValue().stream().limit(MOST_FAULTS).map(part -> kind.getKey() + ": " + part.label()))
                .toList();
    }

    private static void checkOrder(long[] lane, BiConsumer<String, Part> fault) {
        long[] latest = new long[Byte.MAX_VALUE];
        for (long packed : lane) {
            Part part = Part.unpacked(packed);
            if (packed < latest[part.producer()]) {
                fault.accept("reordered", part);
            }
            latest[part.producer()] = Math.max(packed, latest[part.producer()]);
        }
    }

    private static int placeOf(long[] sorted, long key) {
        int found = Arrays.binarySearch(sorted, key);
        return found < 0 ? -found - 1 : found;
    }
}
