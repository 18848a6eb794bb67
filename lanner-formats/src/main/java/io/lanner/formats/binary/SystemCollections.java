package io.lanner.formats.binary;

import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Refusal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The contents of .NET's collections, found by the fields that they have in a stream. Nothing is copied. */
final class SystemCollections {
    /** The keys of a map, and its values in the same order. */
    record Entries(List<@Nullable Object> keys, List<@Nullable Object> values) {}

    /** The fields of Collection, ReadOnlyCollection and CollectionBase; HashSet; SortedSet; LinkedList. */
    private static final List<String> WRAPPED = List.of("items", "list", "Elements", "Items", "Data");

    private static final int MAX_WRAPPERS = 8;

    private SystemCollections() {}

    static boolean isSystemType(BinaryObject object) {
        return object.typeName().startsWith("System.Collections.")
                || object.typeName().startsWith("System.ComponentModel.BindingList`");
    }

    /** Null if the object is no list or set. */
    static @Nullable List<@Nullable Object> itemsOf(BinaryObject outermost) {
        Object inner = outermost;
        for (int wrappers = 0; wrappers < MAX_WRAPPERS && inner instanceof BinaryObject object; wrappers++) {
            if (object.has("_items") || object.has("_array")) {
                return fromArray(object);
            }
            Optional<String> wrapped = WRAPPED.stream().filter(object::has).findFirst();
            if (wrapped.isEmpty()) {
                return isEmptySet(object) ? List.of() : null;
            }
            inner = object.field(wrapped.get(), Object.class);
        }
        return inner instanceof BinaryObject ? null : arrayItems(inner);
    }

    /** An empty set or linked list leaves its array out. */
    private static boolean isEmptySet(BinaryObject object) {
        return object.has("Version") && (object.has("Capacity") || object.has("Count"));
    }

    /** A list, queue or stack, in the order that .NET enumerates it. */
    private static List<@Nullable Object> fromArray(BinaryObject object) {
        boolean list = object.has("_items");
        List<@Nullable Object> array = arrayItems(object.field(list ? "_items" : "_array", Object.class));
        List<@Nullable Object> used = used(array, object);
        if (list) {
            return used;
        } else if (object.has("_head")) {
            long head = object.field("_head", Integer.class);
            return Containers.computed(used.size(), i -> array.get(Math.floorMod(head + i, array.size())));
        }
        return Containers.computed(used.size(), i -> used.get(used.size() - 1 - i));
    }

    /** Null if the object is no map. */
    static @Nullable Entries entriesOf(BinaryObject object) {
        Entries entries;
        if (object.has("KeyValuePairs")) {
            List<@Nullable Object> pairs = array(object, "KeyValuePairs");
            entries = new Entries(halves(pairs, "key"), halves(pairs, "value"));
        } else if (object.has("Keys")) {
            entries = new Entries(array(object, "Keys"), array(object, "Values"));
        } else if (object.has("keys")) {
            entries = new Entries(used(array(object, "keys"), object), used(array(object, "values"), object));
        } else if (object.has("_set")) {
            List<@Nullable Object> pairs = itemsOf(object.field("_set", BinaryObject.class));
            return pairs == null ? null : new Entries(halves(pairs, "key"), halves(pairs, "value"));
        } else {
            return object.has("HashSize") ? new Entries(List.of(), List.of()) : null;
        }
        if (entries.keys().size() != entries.values().size()) {
            throw Nrbf.malformed("a map has not as many values as keys");
        }
        return entries;
    }

    private static List<@Nullable Object> halves(List<@Nullable Object> pairs, String half) {
        return Containers.computed(pairs.size(), i -> {
            if (pairs.get(i) instanceof BinaryObject pair && pair.has(half)) {
                return pair.values.get(pair.layout.placeOf(half));
            }
            throw Nrbf.malformed("an entry of a map lacks its " + half);
        });
    }

    private static List<@Nullable Object> used(List<@Nullable Object> array, BinaryObject owner) {
        int size = owner.field("_size", Integer.class);
        if (size < 0 || size > array.size()) {
            throw new Refusal("a collection claims more items than its array holds");
        }
        return array.subList(0, size);
    }

    private static List<@Nullable Object> array(BinaryObject owner, String field) {
        return arrayItems(owner.field(field, Object.class));
    }

    static List<@Nullable Object> arrayItems(Object array) {
        if (array instanceof byte[] bytes) {
            return Containers.computed(bytes.length, i -> (short) Byte.toUnsignedInt(bytes[i]));
        } else if (array instanceof BinaryArray general) {
            return general.items();
        }
        throw Nrbf.malformed("a collection lacks its array");
    }
}
