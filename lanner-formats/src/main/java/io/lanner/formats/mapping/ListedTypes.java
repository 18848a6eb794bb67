package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.Subtypes;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The only types that a body may name: those that the receiver asked for or listed, and those that their declarations
 * name. No class is ever looked up by a name from a body.
 */
public final class ListedTypes {
    private final Set<NamedShape> found = new LinkedHashSet<>();
    private final Set<Class<?>> explored = new HashSet<>();
    private final Function<Member, List<Class<?>>> annotated;

    private ListedTypes(Function<Member, List<Class<?>>> annotated) {
        this.annotated = annotated;
    }

    /**
     * Gathers them.
     *
     * @param annotated the further types that a format's annotations on a member name */
    public static Set<NamedShape> of(
            Class<?> asked, List<Class<?>> listed, Function<Member, List<Class<?>>> annotated) {
        ListedTypes types = new ListedTypes(annotated);
        types.addAll(List.of(asked));
        types.addAll(listed);
        return types.found;
    }

    /** For a type that a body names and that is not among these, or does not suit its place. */
    public static Refusal unlisted(Shape declared) {
        return new Refusal("the body names a type that is not listed for "
                + declared.javaType().getTypeName()
                + "; ask for the type that was sent, or list it in the formatter or with @Subtypes");
    }

    private void addAll(List<Class<?>> types) {
        types.forEach(type -> add(Shapes.of(type)));
    }

    private void add(Shape shape) {
        if (shape instanceof Shape.Sequence sequence) {
            add(sequence.item());
        } else if (shape instanceof Shape.Dictionary map) {
            add(map.key());
            add(map.value());
        } else if (shape instanceof Shape.Flags flags) {
            add(flags.constants());
        } else if (shape instanceof NamedShape named && found.add(named)) {
            named.arguments().forEach(this::add);
            if (named instanceof ObjectShape object && explored.add(object.javaType())) {
                explore(object);
            }
        }
    }

    private void explore(ObjectShape shape) {
        for (Member member : shape.members()) {
            add(member.shape());
            addAll(annotated.apply(member));
        }
        if (shape.javaType().isSealed()) {
            addAll(List.of(shape.javaType().getPermittedSubclasses()));
        }
        for (Class<?> level = shape.javaType(); level != null; level = level.getSuperclass()) {
            Subtypes subtypes = level.getAnnotation(Subtypes.class);
            if (subtypes != null) {
                addAll(List.of(subtypes.value()));
            }
        }
    }
}
