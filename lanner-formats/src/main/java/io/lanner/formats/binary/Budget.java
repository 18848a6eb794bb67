package io.lanner.formats.binary;

import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Refusal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work of turning a tree into objects. References cost a few bytes each, yet many collections could be made
 * to copy one long array, or to hash a key that reaches one object by countless paths.
 */
final class Budget {
    private static final int STEPS_PER_BYTE = 8;

    /** Covers the nulls that a body may hold for nothing. */
    private static final int FREE_STEPS = 1 << 22;

    /** About as many as are hashed or compared in the time of a step. */
    private static final int CHARS_PER_STEP = 32;

    private static final ClassValue<Boolean> HASHES_CONTENTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.isEnum()
                    && Arrays.stream(type.getMethods())
                            .anyMatch(method ->
                                    method.getName().equals("hashCode") && method.getDeclaringClass() != Object.class);
        }
    };

    private long left;

    Budget(int bodyBytes) {
        left = FREE_STEPS + (long) STEPS_PER_BYTE * bodyBytes;
    }

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new Refusal("its shared references multiply to far more values than it has bytes");
        }
    }

    /** Pays ahead for hashing a key that was made from that part of the tree. Returns whether its contents count. */
    boolean spendOnKey(@Nullable Object key, @Nullable Object node) {
        boolean byContents = key != null && HASHES_CONTENTS.get(key.getClass());
        if (byContents) {
            walk(node, 0);
        }
        return byContents;
    }

    private void walk(@Nullable Object node, int depth) {
        Limits.checkDepth(depth);
        spend(1L
                + (node instanceof String text ? text.length() : node instanceof byte[] bytes ? bytes.length : 0)
                        / CHARS_PER_STEP);
        List<@Nullable Object> children = node instanceof BinaryObject object
                ? object.values
                : node instanceof BinaryArray array ? array.items() : List.of();
        for (Object child : children) {
            walk(child, depth + 1);
        }
    }
}
