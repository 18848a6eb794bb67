package io.lanner.formats.binary;

import static java.util.Objects.requireNonNull;

import io.lanner.formats.binary.Records.Description;
import io.lanner.formats.binary.SystemValues.Part;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.FixedWidth;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Member;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one object as a stream. As in .NET, objects are referred to and follow later, while structs stand in place. */
public final class BinaryBodyWriter {
    private record Waiting(int id, Object value, Shape shape, int depth) {}

    private final Output out = new Output();
    private final Records records = new Records(out);
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Map<Shape, Description> descriptions = new HashMap<>();

    /** By shape first, since one Java list, such as the empty one, may stand for several .NET types. */
    private final Map<Shape, IdentityHashMap<Object, Integer>> ids = new HashMap<>();

    private final CollectionWriter collections = new CollectionWriter(this, out, records);
    private int depth;

    private BinaryBodyWriter() {}

    public static byte[] write(Object value) {
        BinaryBodyWriter writer = new BinaryBodyWriter();
        int root = writer.idOf(value, Shapes.ofBody(value));
        writer.out.unsignedByte(Nrbf.HEADER).int32(root).int32(-1).int32(1).int32(0);
        while (!writer.waiting.isEmpty()) {
            Waiting next = writer.waiting.remove();
            writer.depth = next.depth();
            writer.definition(next.id(), next.value(), next.shape());
        }
        return writer.out.unsignedByte(Nrbf.END).toBytes();
    }

    private int idOf(Object value, Shape shape) {
        return ids.computeIfAbsent(shape, unused -> new IdentityHashMap<>()).computeIfAbsent(value, unused -> {
            Limits.checkChain(depth + 1);
            int id = records.nextId();
            waiting.add(new Waiting(id, value, shape, depth + 1));
            return id;
        });
    }

    /** Writes the record for a member or an item. */
    void value(@Nullable Object value, Shape declared) {
        if (value == null) {
            out.unsignedByte(Nrbf.NULL);
            return;
        }
        Shape shape = Shapes.ofValue(value, declared);
        Scalar primitive = primitiveOf(shape);
        if (primitive != null) {
            out.unsignedByte(Nrbf.PRIMITIVE)
                    .unsignedByte(Nrbf.codeOf(primitive))
                    .primitive(primitive, value);
        } else if (shape.javaType() == String.class) {
            definition(records.nextId(), value, shape);
        } else if (shape.isValueType() && declared.isValueType()) {
            definition(-records.nextId(), value, shape);
        } else {
            out.unsignedByte(Nrbf.REFERENCE).int32(idOf(value, shape));
        }
    }

    static @Nullable Scalar primitiveOf(Shape shape) {
        return shape instanceof Shape.Single single && Nrbf.isPrimitive(single.scalar()) ? single.scalar() : null;
    }

    private void definition(int id, Object value, Shape shape) {
        if (shape instanceof ObjectShape object) {
            object(id, value, object);
        } else if (shape instanceof Shape.Single single) {
            single(id, value, single);
        } else if (shape instanceof EnumShape constants) {
            constant(id, constants, constants.numberOf(value));
        } else if (shape instanceof Shape.Flags flags) {
            constant(id, flags.constants(), flags.constants().bitsOf((Collection<?>) value));
        } else if (shape instanceof Shape.Sequence sequence) {
            collections.sequence(id, value, sequence);
        } else if (shape instanceof Shape.Dictionary map) {
            collections.map(id, (Map<?, ?>) value, map);
        } else {
            throw new Refusal("a bare Object has nothing to write");
        }
    }

    private void single(int id, Object value, Shape.Single shape) {
        Scalar scalar = shape.scalar();
        if (scalar == Scalar.STRING) {
            out.unsignedByte(Nrbf.STRING).int32(id).string((String) Conversions.toDotNet(value, scalar));
        } else if (scalar.javaType() == byte[].class) {
            byte[] bytes = (byte[]) Conversions.toDotNet(value, scalar);
            records.startPrimitives(id, bytes.length, Scalar.BYTE);
            out.bytes(bytes);
        } else {
            parts(id, shape, SystemValues.partsOf(value, scalar));
        }
    }

    private void constant(int id, EnumShape shape, long number) {
        Object value = shape.underlying() == Scalar.UINT64 ? FixedWidth.unsigned(number) : number;
        parts(id, shape, List.of(new Part(Nrbf.ENUM_VALUE, shape.underlying(), value)));
    }

    private void parts(int id, Shape shape, List<Part> parts) {
        records.startObject(
                id,
                descriptions.computeIfAbsent(
                        shape,
                        unused -> new Description(
                                TypeName.of(shape),
                                parts.stream().map(Part::name).toList(),
                                parts.stream().map(Part::type).toList())));
        parts.forEach(part -> out.primitive(part.type(), part.value()));
    }

    private void object(int id, Object owner, ObjectShape shape) {
        Description description = descriptions.computeIfAbsent(shape, unused -> describe(shape));
        records.startObject(id, description);
        for (Member member : shape.members()) {
            Scalar primitive = description.primitives().get(member.index());
            try {
                if (primitive != null) {
                    out.primitive(primitive, requireNonNull(member.get(owner)));
                } else {
                    value(member.get(owner), member.shape());
                }
            } catch (Refusal e) {
                throw e.in(member);
            }
        }
    }

    private static Description describe(ObjectShape shape) {
        List<@Nullable Scalar> primitives = new ArrayList<>();
        for (Member member : shape.members()) {
            // A boxed value is written as an object, which .NET takes for both int and int?.
            primitives.add(member.shape().javaType().isPrimitive() ? primitiveOf(member.shape()) : null);
        }
        return new Description(TypeName.of(shape), FieldNames.of(shape).written, primitives);
    }
}
