package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lookup ids sorted by a number that many may share, such as a hash or a time.
 *
 * <p>Adding to one large map in random order would rewrite a page for each entry. Instead entries come in sorted runs,
 * and runs of like size are merged a little at a time, so that pages are only written in order. A merge moves entries,
 * so at every moment each is in exactly one run.
 */
final class SortedRuns {
    private static final int MERGED_AT_ONCE = 4;

    /** What to do with an entry that a search has come upon. */
    enum Verdict {
        TAKE,
        PASS,
        STALE
    }

    /** A map's key is the number, then as many bits as keep equal ones apart. Its value is the lookup id. */
    private final class Run {
        final PagedMap map = store.newMap(1);
        long lastKey = -1;

        /** No entry has a lower one, so a search that has found an earlier message can leave the run unread. */
        long lowestLookupId = Long.MAX_VALUE;

        boolean merging;

        void append(long number, long lookupId) {
            lastKey = Math.max(lastKey + 1, number << shift);
            lowestLookupId = Math.min(lowestLookupId, lookupId);
            map.insert(lastKey).setValue(0, lookupId);
        }

        /** The same for sizes within a factor of four. */
        int tier() {
            return (Long.SIZE - 1 - Long.numberOfLeadingZeros(map.size())) / 2;
        }
    }

    private record Merge(List<Run> inputs, Run output) {}

    private final Store store;
    private final int shift;
    private final List<Run> runs = new ArrayList<>(0);

    /** The latest comes first, so that small runs do not pile up behind a long merge. */
    private final List<Merge> merges = new ArrayList<>(0);

    /** The numbers are not negative, and have at most that many bits. */
    SortedRuns(Store store, int numberBits) {
        this.store = store;
        this.shift = Long.SIZE - 1 - numberBits;
    }

    /** Adds the numbers of each item, which are in queue order. A negative number is left out. */
    void add(List<Item> items, List<ToLongFunction<Item>> numbers) {
        long[] sorted = new long[items.size() * numbers.size()];
        int count = 0;
        for (int index = 0; index < items.size(); index++) {
            for (ToLongFunction<Item> each : numbers) {
                long number = each.applyAsLong(items.get(index));
                if (number >= 0) {
                    sorted[count++] = (number << shift) | index;
                }
            }
        }
        if (count == 0) {
            return;
        }
        Arrays.sort(sorted, 0, count);
        Run run = new Run();
        for (int i = 0; i < count; i++) {
            run.append(
                    sorted[i] >>> shift,
                    items.get((int) (sorted[i] & ((1L << shift) - 1))).lookupId());
        }
        runs.add(run);
        planMerge();
    }

    /** The lowest lookup id under that number that is taken, if it is below {@code limit}; or else the limit. */
    long find(long number, long limit, LongFunction<Verdict> judge) {
        long lowest = limit;
        runs.sort(Comparator.comparingLong(run -> run.lowestLookupId));
        for (Run run : runs) {
            if (run.lowestLookupId >= lowest) {
                break;
            }
            PagedMap map = run.map;
            for (long key = number << shift;
                    map.seek(key) && map.key() >>> shift == number && map.value(0) < lowest;
                    key++) {
                key = map.key();
                Verdict verdict = judge.apply(map.value(0));
                if (verdict == Verdict.TAKE) {
                    lowest = map.value(0);
                } else if (verdict == Verdict.STALE) {
                    map.remove();
                }
            }
        }
        return lowest;
    }

    /** {@link Long#MAX_VALUE} if there is none. */
    long lowestNumber() {
        Run run = lowest();
        return run == null ? Long.MAX_VALUE : run.map.key() >>> shift;
    }

    /** Removes the entry with the lowest number, and returns its lookup id. */
    long removeLowest() {
        PagedMap map = Objects.requireNonNull(lowest()).map;
        long lookupId = map.value(0);
        map.remove();
        return lookupId;
    }

    boolean isMerging() {
        return !merges.isEmpty();
    }

    /** Moves up to that many entries. */
    void merge(int budget) {
        Merge merge = merges.get(0);
        List<Run> inputs = merge.inputs();
        long[] numbers = new long[inputs.size()];
        long[] lookupIds = new long[inputs.size()];
        for (int i = 0; i < inputs.size(); i++) {
            readHead(inputs.get(i).map, i, numbers, lookupIds);
        }
        for (int left = budget; left > 0; left--) {
            int best = 0;
            for (int i = 1; i < numbers.length; i++) {
                best = isBefore(numbers[i], lookupIds[i], numbers[best], lookupIds[best]) ? i : best;
            }
            if (numbers[best] == Long.MAX_VALUE) {
                finish(merge);
                return;
            }
            merge.output().append(numbers[best], lookupIds[best]);
            inputs.get(best).map.remove();
            readHead(inputs.get(best).map, best, numbers, lookupIds);
        }
    }

    /** Forgets everything, and hands over the maps to be cleared. */
    void discard(Consumer<PagedMap> garbage) {
        runs.forEach(run -> garbage.accept(run.map));
        runs.clear();
        merges.clear();
    }

    /** A merge is not saved: what it has put out so far is a run like any other. */
    void save(Encoder out) {
        out.putList(runs, (run, each) -> run.map.save(each.putLong(run.lowestLookupId)));
    }

    void restore(Decoder in) {
        for (int left = in.getInt(); left > 0; left--) {
            Run run = new Run();
            run.lowestLookupId = in.getLong();
            run.map.restore(in);
            runs.add(run);
        }
        planMerge();
    }

    private void readHead(PagedMap map, int index, long[] numbers, long[] lookupIds) {
        boolean any = map.seekFirst();
        numbers[index] = any ? map.key() >>> shift : Long.MAX_VALUE;
        lookupIds[index] = any ? map.value(0) : 0;
    }

    private static boolean isBefore(long number, long lookupId, long otherNumber, long otherLookupId) {
        return number < otherNumber || (number == otherNumber && lookupId < otherLookupId);
    }

    /** With its cursor on its first entry. */
    private @Nullable Run lowest() {
        Run best = null;
        for (Run run : runs) {
            if (run.map.seekFirst()
                    && (best == null
                            || isBefore(
                                    run.map.key() >>> shift,
                                    run.map.value(0),
                                    best.map.key() >>> shift,
                                    best.map.value(0)))) {
                best = run;
            }
        }
        return best;
    }

    private void finish(Merge merge) {
        merges.remove(0);
        merge.inputs().forEach(run -> run.merging = false);
        merge.output().merging = false;
        planMerge();
    }

    private void planMerge() {
        Map<Integer, List<Run>> byTier = new HashMap<>();
        for (Run run : List.copyOf(runs)) {
            if (!run.merging && run.map.size() == 0) {
                run.map.clear();
                runs.remove(run);
            } else if (!run.merging) {
                List<Run> alike = byTier.computeIfAbsent(run.tier(), tier -> new ArrayList<>());
                alike.add(run);
                if (alike.size() == MERGED_AT_ONCE) {
                    begin(List.copyOf(alike));
                    alike.clear();
                }
            }
        }
    }

    private void begin(List<Run> inputs) {
        Run output = new Run();
        output.merging = true;
        inputs.forEach(run -> run.merging = true);
        runs.add(output);
        merges.add(0, new Merge(inputs, output));
    }
}
