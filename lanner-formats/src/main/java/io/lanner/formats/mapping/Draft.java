package io.lanner.formats.mapping;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that is being read. */
public sealed interface Draft {
    void set(Member member, @Nullable Object value);

    Object finish();

    /** Exists from the start, so that it can be part of a cycle. Members that are never set keep their first values. */
    record OfClass(Object instance) implements Draft {
        @Override
        public void set(Member member, @Nullable Object value) {
            member.set(instance, value);
        }

        @Override
        public Object finish() {
            return instance;
        }
    }

    /** Exists only once all of its values do. */
    final class OfRecord implements Draft {
        private final Components components;
        private final @Nullable Object[] arguments;

        OfRecord(Components components) {
            this.components = components;
            arguments = components.blanks.clone();
        }

        @Override
        public void set(Member member, @Nullable Object value) {
            arguments[components.places[member.index()]] = value;
        }

        @Override
        public Object finish() {
            for (Member member : components.primitives) {
                // A record has no first value to keep, and a zero would pass for what was sent.
                if (arguments[components.places[member.index()]] == null) {
                    throw new Refusal("the body has no value; state its name, or declare the boxed type").in(member);
                }
            }
            return Reflection.create(components.constructor, arguments);
        }
    }

    /** Where each member of a record goes among its constructor's arguments. */
    final class Components {
        private final Constructor<?> constructor;
        private final int[] places;
        private final @Nullable Object[] blanks;
        private final List<Member> primitives;

        Components(ObjectShape shape) {
            List<RecordComponent> all = List.of(shape.javaType().getRecordComponents());
            List<String> names = all.stream().map(RecordComponent::getName).toList();
            Class<?>[] types = all.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
            constructor = Reflection.constructor(shape.javaType(), types);
            places = shape.members().stream()
                    .mapToInt(member -> names.indexOf(member.field().getName()))
                    .toArray();
            primitives = shape.members().stream()
                    .filter(member -> member.field().getType().isPrimitive())
                    .toList();
            // Only ignored components keep their zero.
            blanks = Arrays.stream(types)
                    .map(type -> Array.get(Array.newInstance(type, 1), 0))
                    .toArray();
            Arrays.stream(places).forEach(place -> blanks[place] = null);
        }
    }
}
