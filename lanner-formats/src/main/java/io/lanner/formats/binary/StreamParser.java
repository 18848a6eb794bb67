package io.lanner.formats.binary;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Refusal;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the records of one stream into the neutral tree. No name in the stream leads to a class. */
public final class StreamParser {
    /** Nulls in runs, and the rows of rectangular arrays, take memory without taking bytes. */
    private static final int FREE_SLOTS = 1 << 20;

    /** A row is an object of its own in Java, and so costs more than a null. */
    private static final int SLOTS_PER_ROW = 4;

    private static final int MAX_RANK = 32;

    private record Reference(int id) {}

    /** What a member or item is declared to be. */
    private record Declared(String typeName, @Nullable Scalar primitive) {}

    private final Input in;
    private final Map<Integer, Object> objects = new HashMap<>();
    private final Map<Integer, ClassLayout> layouts = new HashMap<>();
    private final Map<Integer, String> libraries = new HashMap<>();

    /** Lists of values that may hold references, which can point ahead. */
    private final List<List<@Nullable Object>> unresolved = new ArrayList<>();

    private long freeSlots;
    private int depth;

    private StreamParser(byte[] body) {
        in = new Input(body);
        freeSlots = (long) FREE_SLOTS + body.length;
    }

    /** Returns the root. */
    public static Object parse(byte[] body) {
        try {
            return new StreamParser(body).stream();
        } catch (BufferUnderflowException e) {
            throw Nrbf.malformed("it ends too soon");
        }
    }

    /** The Java type of a root that is a string or a byte array. It is the first record, so the head is enough. */
    public static Optional<Class<?>> plainRoot(byte[] head) {
        StreamParser parser = new StreamParser(head);
        Input in = parser.in;
        try {
            parser.header();
            int record = in.unsignedByte();
            if (record == Nrbf.PRIMITIVE_ARRAY) {
                in.bytes(2 * Integer.BYTES);
                return in.unsignedByte() == Nrbf.codeOf(Scalar.BYTE) ? Optional.of(byte[].class) : Optional.empty();
            }
            return record == Nrbf.STRING ? Optional.of(String.class) : Optional.empty();
        } catch (BufferUnderflowException | Refusal notAStream) {
            return Optional.empty();
        }
    }

    /** Returns the root's id. */
    private int header() {
        int record = in.unsignedByte();
        int root = in.int32();
        in.int32(); // The id of remoting's headers.
        if (record != Nrbf.HEADER || in.int32() != 1 || in.int32() != 0) {
            throw Nrbf.malformed("it lacks the header of version 1.0");
        }
        return root;
    }

    private Object stream() {
        int root = header();
        for (int record = nextRecord(); record != Nrbf.END; record = nextRecord()) {
            definition(record);
        }
        // A sender that takes a MemoryStream's whole buffer sends its unused zeros too.
        while (in.remaining() > 0) {
            if (in.unsignedByte() != 0) {
                throw Nrbf.malformed("more follows its end");
            }
        }
        for (List<@Nullable Object> values : unresolved) {
            values.replaceAll(value -> value instanceof Reference reference ? defined(objects, reference.id()) : value);
        }
        return defined(objects, root);
    }

    private int nextRecord() {
        int record = in.unsignedByte();
        for (; record == Nrbf.LIBRARY; record = in.unsignedByte()) {
            libraries.put(in.int32(), in.name());
        }
        return record;
    }

    private @Nullable Object value(int record) {
        return switch (record) {
            case Nrbf.NULL -> null;
            case Nrbf.REFERENCE -> new Reference(in.int32());
            case Nrbf.PRIMITIVE -> in.primitive(Nrbf.primitive(in.unsignedByte()));
            default -> definition(record);
        };
    }

    private Object definition(int record) {
        Limits.checkDepth(++depth);
        int id = in.int32();
        Object value = switch (record) {
            case Nrbf.STRING -> in.string();
            case Nrbf.CLASS, Nrbf.SYSTEM_CLASS -> object(id, layout(id, record == Nrbf.CLASS));
            case Nrbf.CLASS_WITH_ID -> object(id, defined(layouts, in.int32()));
            case Nrbf.ARRAY -> generalArray(id);
            case Nrbf.PRIMITIVE_ARRAY -> array(id, List.of(in.int32()), List.of(), declared(Nrbf.HOLDS_PRIMITIVE));
            case Nrbf.OBJECT_ARRAY -> array(id, List.of(in.int32()), List.of(), declared(Nrbf.HOLDS_OBJECT));
            case Nrbf.STRING_ARRAY -> array(id, List.of(in.int32()), List.of(), declared(Nrbf.HOLDS_STRING));
            case Nrbf.UNTYPED_CLASS, Nrbf.UNTYPED_SYSTEM_CLASS ->
                throw new Refusal(
                        "it leaves out the types of its members; the sender's TypeFormat must be TypesAlways");
            default -> throw Nrbf.malformed("a record is unknown or out of place");
        };
        if (id > 0 && objects.put(id, value) != null) {
            throw Nrbf.malformed("two objects have one id");
        }
        depth--;
        return value;
    }

    private ClassLayout layout(int id, boolean hasLibrary) {
        String typeName = in.name();
        List<String> names = new ArrayList<>();
        for (int left = in.checkCount(in.int32()); left > 0; left--) {
            names.add(in.name());
        }
        List<@Nullable Scalar> primitives = new ArrayList<>();
        for (byte holds : in.bytes(names.size())) {
            primitives.add(declared(holds).primitive());
        }
        String assembly = hasLibrary ? defined(libraries, in.int32()) : Nrbf.SYSTEM_ASSEMBLY;
        ClassLayout layout = new ClassLayout(typeName, assembly, names, primitives);
        layouts.put(id, layout);
        return layout;
    }

    private Declared declared(int holds) {
        if (holds == Nrbf.HOLDS_PRIMITIVE) {
            Scalar primitive = Nrbf.primitive(in.unsignedByte());
            return new Declared(primitive.typeName(), primitive);
        }
        String typeName = switch (holds) {
            case Nrbf.HOLDS_STRING -> Scalar.STRING.typeName();
            case Nrbf.HOLDS_OBJECT -> Nrbf.OBJECT;
            case Nrbf.HOLDS_SYSTEM_CLASS, Nrbf.HOLDS_CLASS -> in.name();
            case Nrbf.HOLDS_OBJECT_ARRAY -> Nrbf.OBJECT + "[]";
            case Nrbf.HOLDS_STRING_ARRAY -> Scalar.STRING.typeName() + "[]";
            case Nrbf.HOLDS_PRIMITIVE_ARRAY -> Nrbf.primitive(in.unsignedByte()).typeName() + "[]";
            default -> throw Nrbf.malformed("a kind of member is unknown");
        };
        if (holds == Nrbf.HOLDS_CLASS) {
            in.int32(); // Its library, which each object names again.
        }
        return new Declared(typeName, null);
    }

    private Object object(int id, ClassLayout layout) {
        // It grows with the bytes read. Sized by the count, each of many nested objects could claim the whole body.
        List<@Nullable Object> values = new ArrayList<>(Math.min(layout.primitives.size(), 32));
        for (Scalar primitive : layout.primitives) {
            values.add(primitive != null ? in.primitive(primitive) : value(nextRecord()));
        }
        Object object = SystemValues.valueOf(new BinaryObject(id, layout, values));
        if (object instanceof BinaryObject) {
            unresolved.add(values);
        }
        return object;
    }

    private Object generalArray(int id) {
        int kind = in.unsignedByte();
        int rank = in.int32();
        if (kind > 2 * Nrbf.RECTANGULAR + 1 || rank < 1 || rank > MAX_RANK) {
            throw Nrbf.malformed("an array is of no known kind, or has not 1 to " + MAX_RANK + " dimensions");
        }
        return array(id, ints(rank), ints(kind > Nrbf.RECTANGULAR ? rank : 0), declared(in.unsignedByte()));
    }

    private List<Integer> ints(int count) {
        return Stream.generate(in::int32).limit(count).toList();
    }

    private Object array(int id, List<Integer> lengths, List<Integer> lowerBounds, Declared item) {
        int count = itemCount(lengths);
        Scalar primitive = item.primitive();
        if (primitive == Scalar.BYTE && lengths.size() == 1 && lowerBounds.isEmpty()) {
            return in.bytes(count);
        }
        List<@Nullable Object> items = primitive == null ? records(count) : primitives(primitive, in.checkCount(count));
        return new BinaryArray(id, item.typeName(), lengths, lowerBounds, items);
    }

    private int itemCount(List<Integer> lengths) {
        long count = 1;
        for (int dimension = 0; dimension < lengths.size(); dimension++) {
            takeSlots(dimension == 0 ? 0 : count * SLOTS_PER_ROW);
            count *= lengths.get(dimension);
            if (lengths.get(dimension) < 0 || count > in.remaining() + freeSlots) {
                throw new Refusal("it claims an array that its bytes cannot hold");
            }
        }
        return (int) count;
    }

    private List<@Nullable Object> primitives(Scalar primitive, int count) {
        if (primitive == Scalar.CHAR) {
            return Containers.computed(count, in.chars(count)::charAt);
        }
        List<@Nullable Object> items = new ArrayList<>(count);
        while (items.size() < count) {
            items.add(in.primitive(primitive));
        }
        return items;
    }

    private List<@Nullable Object> records(int count) {
        List<@Nullable Object> items = new ArrayList<>();
        while (items.size() < count) {
            int record = nextRecord();
            if (record == Nrbf.NULL_RUN || record == Nrbf.SHORT_NULL_RUN) {
                int nulls = record == Nrbf.NULL_RUN ? in.int32() : in.unsignedByte();
                if (nulls < 0 || nulls > count - items.size()) {
                    throw Nrbf.malformed("a run of nulls overruns its array");
                }
                takeSlots(nulls);
                items.addAll(Collections.nCopies(nulls, null));
            } else {
                items.add(value(record));
            }
        }
        unresolved.add(items);
        return items;
    }

    private void takeSlots(long count) {
        freeSlots -= count;
        if (freeSlots < 0) {
            throw new Refusal("its arrays claim far more nulls or rows than it has bytes");
        }
    }

    private static <T> T defined(Map<Integer, T> byId, int id) {
        T found = byId.get(id);
        if (found == null) {
            throw Nrbf.malformed("it refers to something that it does not hold");
        }
        return found;
    }
}
