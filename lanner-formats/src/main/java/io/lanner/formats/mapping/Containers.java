package io.lanner.formats.mapping;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes and fills arrays, collections and maps, refusing what they would drop. */
public final class Containers {
    private static final List<Class<?>> STAND_INS = List.of(
            ArrayList.class, LinkedHashSet.class, TreeSet.class, LinkedList.class, LinkedHashMap.class, TreeMap.class);

    /** Keys that the JDK's hash tables keep in order when they collide. */
    private static final Set<Class<?>> ORDERED_KEYS = Set.of(String.class, Integer.class, Long.class, UUID.class);

    private Containers() {}

    /** An array or collection that is being read. */
    public static final class Items {
        private final Object instance;
        private final @Nullable Collisions collisions;
        private int count;

        public Items(Shape.Sequence shape, int size) {
            Class<?> type = shape.javaType();
            instance = type.isArray() ? Array.newInstance(type.getComponentType(), size) : create(type, shape.item());
            collisions = instance instanceof Set ? new Collisions(shape.item()) : null;
        }

        public Object instance() {
            return instance;
        }

        @SuppressWarnings("unchecked") // The item was read in the shape that the collection declares.
        public void add(@Nullable Object item) {
            if (collisions != null) {
                collisions.count(item);
            }
            if (instance instanceof Object[] array) {
                array[count++] = item;
            } else if (!(instance instanceof Collection)) {
                Array.set(instance, count++, item);
            } else if (!((Collection<Object>) instance).add(item)) {
                throw new Refusal("a set would drop a repeated item; declare a List");
            }
        }
    }

    /** A map that is being read. */
    public static final class Entries {
        private final Map<Object, Object> instance;
        private final Collisions collisions;

        @SuppressWarnings("unchecked") // Keys and values are read in the shapes that the map declares.
        public Entries(Shape.Dictionary shape) {
            instance = (Map<Object, Object>) create(shape.javaType(), shape.key());
            collisions = new Collisions(shape.key());
        }

        public Object instance() {
            return instance;
        }

        public void put(@Nullable Object key, @Nullable Object value) {
            collisions.count(key);
            int before = instance.size();
            instance.put(key, value);
            if (instance.size() == before) {
                throw new Refusal("two keys of a map are equal in Java");
            }
        }
    }

    private static final class Collisions {
        private final Map<Integer, Integer> keysByHash = new HashMap<>();
        private final boolean harmless;

        Collisions(Shape key) {
            harmless = ORDERED_KEYS.contains(key.javaType());
        }

        void count(@Nullable Object key) {
            if (!harmless && keysByHash.merge(Objects.hashCode(key), 1, Integer::sum) > Limits.KEYS_PER_HASH) {
                throw new Refusal("more than " + Limits.KEYS_PER_HASH + " keys of a set or map have one hash code");
            }
        }
    }

    public static Object filled(Shape.Sequence shape, Collection<?> items) {
        Items result = new Items(shape, items.size());
        items.forEach(result::add);
        return result.instance();
    }

    /** The items of an array or collection. */
    public static Collection<?> itemsOf(Object sequence) {
        if (sequence instanceof Collection<?> items) {
            return items;
        } else if (sequence instanceof Object[] array) {
            return Arrays.asList(array);
        }
        return computed(Array.getLength(sequence), i -> Array.get(sequence, i));
    }

    /** A list whose items are worked out when they are asked for. */
    public static List<Object> computed(int size, IntFunction<?> item) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return item.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum is known only at run time.
    private static Object create(Class<?> type, Shape key) {
        if (type == List.class) {
            return new ArrayList<>();
        } else if (type == EnumSet.class) {
            return EnumSet.noneOf((Class) key.javaType());
        } else if (type == EnumMap.class) {
            return new EnumMap(key.javaType());
        }
        Class<?> concrete =
                STAND_INS.stream().filter(type::isAssignableFrom).findFirst().orElse(type);
        return Reflection.create(Reflection.constructor(Modifier.isAbstract(type.getModifiers()) ? concrete : type));
    }
}
