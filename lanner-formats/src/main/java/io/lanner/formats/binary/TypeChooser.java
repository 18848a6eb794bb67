package io.lanner.formats.binary;

import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the shape that each part of one tree is read in, once for each class of the stream and declared type. */
final class TypeChooser {
    private static final Shape.Sequence ANY_LIST = new Shape.Sequence(List.class, Shape.Any.INSTANCE);
    private static final Shape ANY_MAP = new Shape.Dictionary(Map.class, Shape.Any.INSTANCE, Shape.Any.INSTANCE);

    private final BinaryTypes types;
    private final Map<Use, Shape> chosen = new HashMap<>();

    TypeChooser(BinaryTypes types) {
        this.types = types;
    }

    /** For an object or an array. */
    Shape actual(Object node, Shape declared) {
        if (node instanceof BinaryObject object) {
            return chosen.computeIfAbsent(
                    new Use(object.layout, declared),
                    unused -> object.layout.isEnum()
                            ? ofEnum(object.layout, declared)
                            : ofObject(object, unflagged(declared)));
        }
        return ofArray(declared);
    }

    static Shape.Sequence ofArray(Shape declared) {
        if (declared instanceof Shape.Any) {
            return ANY_LIST;
        } else if (unflagged(declared) instanceof Shape.Sequence sequence) {
            return sequence;
        }
        throw new Refusal("an array does not fit " + declared.javaType().getTypeName());
    }

    private static Shape unflagged(Shape declared) {
        return declared instanceof Shape.Flags flags ? flags.asSequence() : declared;
    }

    private Shape ofEnum(ClassLayout layout, Shape declared) {
        if (unflagged(declared) instanceof Shape.Sequence set && Set.class.isAssignableFrom(set.javaType())) {
            return new Shape.Flags(set.javaType(), (EnumShape) types.resolve(layout, set.item()));
        }
        return declared instanceof Shape.Single ? declared : types.resolve(layout, declared);
    }

    private Shape ofObject(BinaryObject object, Shape declared) {
        boolean system = SystemCollections.isSystemType(object);
        boolean container = declared instanceof Shape.Sequence || declared instanceof Shape.Dictionary;
        if (container && (system || BinaryTypes.isCalled(Names.ofType(declared.javaType()), object.layout.plainName))) {
            return declared;
        } else if (system && declared instanceof Shape.Any && SystemCollections.entriesOf(object) != null) {
            return ANY_MAP;
        } else if (system && declared instanceof Shape.Any && SystemCollections.itemsOf(object) != null) {
            return ANY_LIST;
        }
        return types.resolve(object.layout, declared);
    }
}
