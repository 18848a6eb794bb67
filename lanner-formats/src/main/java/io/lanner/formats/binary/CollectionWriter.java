package io.lanner.formats.binary;

import io.lanner.formats.binary.Records.Description;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes arrays, and collections with the fields that .NET's List, HashSet and Dictionary expect. */
final class CollectionWriter {
    private static final List<@Nullable Scalar> OF_LIST = Arrays.asList(null, Scalar.INT32, Scalar.INT32);
    private static final List<@Nullable Scalar> OF_HASH_TABLE = Arrays.asList(Scalar.INT32, null, Scalar.INT32, null);

    private final BinaryBodyWriter values;
    private final Output out;
    private final Records records;

    CollectionWriter(BinaryBodyWriter values, Output out, Records records) {
        this.values = values;
        this.out = out;
        this.records = records;
    }

    void sequence(int id, Object sequence, Shape.Sequence shape) {
        // Copied, so that the length that is written is the number of items that follow.
        List<?> items =
                sequence instanceof Collection<?> live ? new ArrayList<>(live) : (List<?>) Containers.itemsOf(sequence);
        int array = id;
        if (Set.class.isAssignableFrom(shape.javaType())) {
            array = hashTable(id, shape, shape.item(), items.size(), "Capacity", "Elements");
        } else if (!shape.javaType().isArray()) {
            records.startObject(
                    id, new Description(TypeName.of(shape), List.of("_items", "_size", "_version"), OF_LIST));
            array = refer();
            out.int32(items.size()).int32(0);
        }
        array(array, items, shape.item());
    }

    private void array(int id, List<?> items, Shape shape) {
        Scalar primitive = BinaryBodyWriter.primitiveOf(shape);
        items.forEach(item -> checkPresent(item, shape));
        if (primitive == null) {
            records.startArray(id, items.size(), TypeName.of(shape));
            items.forEach(item -> values.value(item, shape));
            return;
        }
        records.startPrimitives(id, items.size(), primitive);
        if (primitive == Scalar.CHAR) {
            // Together, since two of them may be one character to UTF-8.
            out.bytes(Conversions.utf8(items.stream().map(String::valueOf).collect(Collectors.joining())));
        } else {
            items.forEach(item -> out.primitive(primitive, item));
        }
    }

    void map(int id, Map<?, ?> map, Shape.Dictionary shape) {
        List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
        int array = hashTable(id, shape, shape.key(), entries.size(), "HashSize", "KeyValuePairs");
        TypeName pairType = TypeName.collection("KeyValuePair", shape.key(), shape.value());
        Description pair = new Description(pairType, List.of("key", "value"), Arrays.asList(null, null));
        records.startArray(array, entries.size(), pairType);
        for (Map.Entry<?, ?> entry : entries) {
            if (entry.getKey() == null) {
                throw new Refusal(".NET's Dictionary cannot have null as a key");
            }
            checkPresent(entry.getValue(), shape.value());
            records.startObject(-records.nextId(), pair);
            values.value(entry.getKey(), shape.key());
            values.value(entry.getValue(), shape.value());
        }
    }

    /** Returns the id for the array of its contents. */
    private int hashTable(int id, Shape shape, Shape key, int size, String sizeName, String arrayName) {
        records.startObject(
                id,
                new Description(
                        TypeName.of(shape), List.of("Version", "Comparer", sizeName, arrayName), OF_HASH_TABLE));
        out.int32(0);
        int comparer = refer();
        out.int32(size);
        int array = refer();
        records.startObject(
                comparer, new Description(TypeName.collection("ObjectEqualityComparer", key), List.of(), List.of()));
        return array;
    }

    /** Refers to a part that only .NET's form of a collection has, and returns the id to write it under. */
    private int refer() {
        int id = records.nextId();
        out.unsignedByte(Nrbf.REFERENCE).int32(id);
        return id;
    }

    private static void checkPresent(@Nullable Object item, Shape shape) {
        if (item == null && shape.isValueType()) {
            throw new Refusal("a collection of " + TypeName.of(shape).name() + " cannot hold null");
        }
    }
}
