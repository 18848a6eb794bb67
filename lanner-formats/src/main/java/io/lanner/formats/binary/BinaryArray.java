package io.lanner.formats.binary;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array in a binary body, other than a {@code byte[]}. Immutable. Items are like {@link BinaryObject}'s values. */
public final class BinaryArray {
    private final int id;
    private final String itemTypeName;
    private final List<Integer> lengths;
    private final List<Integer> lowerBounds;
    private final List<@Nullable Object> items;

    BinaryArray(
            int id,
            String itemTypeName,
            List<Integer> lengths,
            List<Integer> lowerBounds,
            List<@Nullable Object> items) {
        this.id = id;
        this.itemTypeName = itemTypeName;
        this.lengths = List.copyOf(lengths);
        this.lowerBounds = List.copyOf(lowerBounds);
        this.items = Collections.unmodifiableList(items);
    }

    /** Its number in the body. */
    public int id() {
        return id;
    }

    /** Such as {@code System.Int32}. */
    public String itemTypeName() {
        return itemTypeName;
    }

    /** One for each dimension. */
    public List<Integer> lengths() {
        return lengths;
    }

    /** The first index of each dimension. Empty for the usual array, which counts from 0. */
    public List<Integer> lowerBounds() {
        return lowerBounds;
    }

    /** Row by row. */
    public List<@Nullable Object> items() {
        return items;
    }

    @Override
    public String toString() {
        return "BinaryArray[" + id + "]";
    }
}
