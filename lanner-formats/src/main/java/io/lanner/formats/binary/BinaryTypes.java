package io.lanner.formats.binary;

import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.ListedTypes;
import io.lanner.formats.mapping.NameIndex;
import io.lanner.formats.mapping.NamedShape;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.mapping.Shapes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Which type a class in a stream stands for, among those listed for one asked-for type. Immutable. */
public final class BinaryTypes {
    final Shape asked;
    private final NameIndex<NamedShape> bySimpleName = new NameIndex<>();

    public BinaryTypes(Class<?> asked, List<Class<?>> listed) {
        this.asked = Shapes.of(asked);
        Set<Class<?>> seen = new HashSet<>();
        for (NamedShape shape : ListedTypes.of(asked, listed, member -> List.of())) {
            // Each value tells its own type, so a generic class is read without regard to its arguments.
            if (seen.add(shape.javaType())) {
                bySimpleName.add(shape.simpleName(), (NamedShape) Shapes.of(shape.javaType()));
            }
        }
    }

    NamedShape resolve(ClassLayout layout, Shape declared) {
        String name = layout.plainName;
        Predicate<NamedShape> suits = each -> declared.javaType().isAssignableFrom(each.javaType());
        NamedShape found = declared instanceof NamedShape own && isCalled(own.fullName(), name) ? own : null;
        if (found == null) {
            found = bySimpleName.find(
                    Names.simple(name), suits.and(each -> each.fullName().equals(name)));
        }
        if (found == null) {
            found = bySimpleName.find(Names.simple(name), suits.and(each -> isCalled(each.fullName(), name)));
        }
        if (found == null || (found instanceof EnumShape) != layout.isEnum()) {
            throw ListedTypes.unlisted(declared);
        }
        return found;
    }

    /** A name without a namespace matches in any. */
    static boolean isCalled(String stated, String found) {
        return Names.alike(stated, Names.simple(stated).equals(stated) ? Names.simple(found) : found);
    }
}
