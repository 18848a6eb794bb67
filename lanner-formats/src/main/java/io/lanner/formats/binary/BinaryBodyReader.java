package io.lanner.formats.binary;

import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.Draft;
import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Member;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the tree of one body into objects of listed types. What was one object there is one object here. */
public final class BinaryBodyReader {
    /** Stands for a record that is still being read. */
    private static final Object PENDING = new Object();

    private final TypeChooser chooser;
    private final Budget budget;
    private final Map<Use, Object> made = new HashMap<>();

    private final Map<Use, int[]> places = new HashMap<>();
    private final Set<Object> unfilled = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The filling of objects far along a chain, put off so that the stack stays short. */
    private final Deque<Runnable> putOff = new ArrayDeque<>();

    /** The depth of the object at the bottom of the stack. */
    private int stackBase;

    private BinaryBodyReader(BinaryTypes types, Budget budget) {
        chooser = new TypeChooser(types);
        this.budget = budget;
    }

    public static @Nullable Object read(byte[] body, BinaryTypes types) {
        BinaryBodyReader reader = new BinaryBodyReader(types, new Budget(body.length));
        Object root = reader.value(StreamParser.parse(body), types.asked, 1);
        while (!reader.putOff.isEmpty()) {
            reader.putOff.remove().run();
        }
        return root;
    }

    private @Nullable Object value(@Nullable Object node, Shape declared, int depth) {
        budget.spend(1);
        if (node == null) {
            declared.checkNullable();
            return null;
        } else if (node instanceof BinaryObject object && object.layout.isEnum()) {
            return single(object.field(Nrbf.ENUM_VALUE, Number.class), chooser.actual(object, declared));
        } else if (!(node instanceof BinaryObject || node instanceof BinaryArray)
                && !(node instanceof byte[] && declared instanceof Shape.Sequence)) {
            return single(node, declared);
        }
        Limits.checkChain(depth);
        Limits.checkDepth(depth - stackBase);
        Use use = new Use(node, chooser.actual(node, declared));
        Object known = made.get(use);
        if (known == PENDING) {
            throw cycleThroughRecord();
        } else if (known != null) {
            return known;
        } else if (use.shape() instanceof ObjectShape shape) {
            return object(use, (BinaryObject) node, shape, depth);
        }
        return use.shape() instanceof Shape.Dictionary shape ? map(use, shape, depth) : collection(use, depth);
    }

    private static Object single(Object value, Shape shape) {
        if (value instanceof Number && shape instanceof EnumShape constants) {
            return constants.numbered(bits(value));
        } else if (value instanceof Number && shape instanceof Shape.Flags flags) {
            return Containers.filled(flags.asSequence(), flags.constants().flagsNumbered(bits(value)));
        }
        return Conversions.toJava(value, shape.javaType());
    }

    private static long bits(Object number) {
        return number instanceof BigInteger unsigned
                ? unsigned.longValue()
                : (Long) Conversions.toJava(number, Long.class);
    }

    private Object object(Use use, BinaryObject node, ObjectShape shape, int depth) {
        Draft draft = shape.draft();
        if (draft instanceof Draft.OfRecord) {
            made.put(use, PENDING);
            fill(draft, node, shape, depth);
            Object result = draft.finish();
            made.put(use, result);
            return result;
        }
        made.put(use, draft.finish());
        if (depth - stackBase < Limits.DEPTH / 2) {
            fill(draft, node, shape, depth);
        } else {
            putOff.add(() -> {
                stackBase = depth;
                fill(draft, node, shape, depth);
            });
        }
        return draft.finish();
    }

    private void fill(Draft draft, BinaryObject node, ObjectShape shape, int depth) {
        int[] from = places.computeIfAbsent(
                new Use(node.layout, shape), unused -> FieldNames.of(shape).placesIn(node.layout));
        for (Member member : shape.members()) {
            if (from[member.index()] >= 0) {
                try {
                    Object value = value(node.values.get(from[member.index()]), member.shape(), depth + 1);
                    // A record's constructor may copy a collection, and would miss its later items.
                    if (draft instanceof Draft.OfRecord
                            && !(member.shape() instanceof Shape.Single)
                            && unfilled.contains(value)) {
                        throw cycleThroughRecord();
                    }
                    draft.set(member, value);
                } catch (Refusal e) {
                    throw e.in(member);
                }
            }
        }
    }

    private @Nullable Object key(@Nullable Object node, Shape shape, int depth) {
        Object key = value(node, shape, depth);
        if (budget.spendOnKey(key, node)
                && (node instanceof BinaryObject || node instanceof BinaryArray)
                && !putOff.isEmpty()) {
            // Its hash code could change as the rest of it is filled in.
            throw new Refusal(
                    "objects are keys in a body that nests over " + Limits.DEPTH / 2 + " deep; declare a List");
        }
        return key;
    }

    private Object collection(Use use, int depth) {
        Shape.Sequence shape = (Shape.Sequence) use.shape();
        List<@Nullable Object> nodes = use.source() instanceof BinaryObject object
                ? SystemCollections.itemsOf(object)
                : SystemCollections.arrayItems(use.source());
        if (nodes == null) {
            throw new Refusal("an object is no list or set of a known kind, so does not fit "
                    + shape.javaType().getTypeName());
        }
        List<Integer> lengths = use.source() instanceof BinaryArray array ? lengthsOf(array) : List.of(nodes.size());
        Containers.Items items = new Containers.Items(shape, lengths.get(0));
        begin(use, items.instance());
        addAll(items, shape.item(), nodes, lengths, depth + 1);
        return end(items.instance());
    }

    private static List<Integer> lengthsOf(BinaryArray array) {
        if (array.lowerBounds().stream().anyMatch(bound -> bound != 0)) {
            throw new Refusal("an array does not count from 0, as Java's do; read the body as a tree");
        }
        return array.lengths();
    }

    /** An array of several dimensions is read as an array of arrays. */
    private void addAll(
            Containers.Items items, Shape item, List<@Nullable Object> nodes, List<Integer> lengths, int depth) {
        boolean hashed = items.instance() instanceof Set;
        if (lengths.size() == 1) {
            for (Object node : nodes) {
                items.add(hashed ? key(node, item, depth) : value(node, item, depth));
            }
            return;
        } else if (hashed) {
            throw new Refusal("an array of several dimensions does not fit a set");
        }
        Shape.Sequence rowShape = TypeChooser.ofArray(item);
        List<Integer> rest = List.copyOf(lengths.subList(1, lengths.size()));
        int each = nodes.size() / Math.max(1, lengths.get(0));
        for (int i = 0; i < lengths.get(0); i++) {
            budget.spend(1);
            Containers.Items row = new Containers.Items(rowShape, rest.get(0));
            addAll(row, rowShape.item(), nodes.subList(i * each, (i + 1) * each), rest, depth + 1);
            items.add(row.instance());
        }
    }

    private Object map(Use use, Shape.Dictionary shape, int depth) {
        SystemCollections.Entries nodes = SystemCollections.entriesOf((BinaryObject) use.source());
        if (nodes == null) {
            throw new Refusal("an object is no map of a known kind, so does not fit "
                    + shape.javaType().getTypeName());
        }
        Containers.Entries entries = new Containers.Entries(shape);
        begin(use, entries.instance());
        for (int i = 0; i < nodes.keys().size(); i++) {
            Object key = key(nodes.keys().get(i), shape.key(), depth + 1);
            entries.put(key, value(nodes.values().get(i), shape.value(), depth + 1));
        }
        return end(entries.instance());
    }

    private void begin(Use use, Object container) {
        made.put(use, container);
        unfilled.add(container);
    }

    private Object end(Object container) {
        unfilled.remove(container);
        return container;
    }

    private static Refusal cycleThroughRecord() {
        return new Refusal("a record cannot be part of a cycle; declare a class");
    }
}
