package io.lanner.store;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps the files of one checkpoint as they are, so that another process can copy them while the store runs. Engine thread only.
 *
 * <p>That process finds them in a {@link PinnedFiles}, whose name is that of an unfinished file, so that a restart removes it.
 */
public final class Pin {
    final long number;
    private final Consumer<OptionalLong> then;

    /** Empty until its checkpoint has begun. */
    private final Set<String> files = new LinkedHashSet<>();

    /** Those that have died since. */
    private final List<String> spared = new ArrayList<>();

    Pin(long number, Consumer<OptionalLong> then) {
        this.number = number;
        this.then = then;
    }

    public boolean is(long otherNumber) {
        return number == otherNumber;
    }

    boolean isPlaced() {
        return !files.isEmpty();
    }

    /** Returns the files that it keeps. */
    List<String> place(Tables tables) {
        files.add(FileNames.FORMAT);
        files.add(FileNames.PAGES);
        tables.segments().all().forEach(segment -> files.add(FileNames.segment(segment.number)));
        tables.bodies().liveFiles().forEach(body -> files.add(BodyFiles.nameOf(body)));
        return List.copyOf(files);
    }

    void onListed(boolean written) {
        then.accept(written ? OptionalLong.of(number) : OptionalLong.empty());
    }

    /** Takes its own out of a list of dead files. */
    void spare(List<String> dead) {
        dead.removeIf(name -> files.contains(name) && spared.add(name));
    }

    boolean keepsDeadFiles() {
        return !spared.isEmpty();
    }

    /** What can go when it does. */
    List<String> leftovers() {
        return Stream.concat(spared.stream(), Stream.of(PinnedFiles.nameOf(number)))
                .toList();
    }
}
