package io.lanner.formats;

import io.lanner.formats.binary.BinaryArray;
import io.lanner.formats.binary.BinaryObject;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows a binary body's tree much as JSON. An object is shown once, and after that as a reference to its id. */
final class TreePrinter {
    /** Indenting further would show little but space. */
    private static final int MAX_DEPTH = 64;

    private final SafeText out;
    private final Set<Object> shown = new HashSet<>();

    TreePrinter(SafeText out) {
        this.out = out;
    }

    void print(@Nullable Object value, int depth) {
        if (value instanceof BinaryObject object) {
            if (open(object, object.id(), object.typeName(), depth)) {
                for (int i = 0; i < object.memberNames().size() && !out.isFull(); i++) {
                    key(object.memberNames().get(i), depth);
                    print(object.values().get(i), depth + 1);
                }
                line(depth).add("}");
            }
        } else if (value instanceof BinaryArray array) {
            array(array, depth);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.add(textOf(value));
        } else {
            out.addQuoted(textOf(value));
        }
    }

    /** Bytes are shown in hexadecimal. */
    static String textOf(@Nullable Object single) {
        if (single instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, SafeText.MAX_CHARS));
        }
        return single instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(single);
    }

    private void array(BinaryArray array, int depth) {
        String lengths = array.lengths().toString().replace(" ", "");
        if (!open(array, array.id(), array.itemTypeName() + lengths, depth)) {
            return;
        }
        if (!array.lowerBounds().isEmpty()) {
            key("$from", depth).add(array.lowerBounds().toString());
        }
        key("$items", depth).add("[");
        List<@Nullable Object> items = array.items();
        for (int i = 0; i < items.size() && !out.isFull(); i++) {
            out.add(i == 0 ? "" : ",");
            line(depth + 2);
            print(items.get(i), depth + 2);
        }
        (items.isEmpty() ? out : line(depth + 1)).add("]");
        line(depth).add("}");
    }

    /** Returns whether its contents are to follow. */
    private boolean open(Object node, int id, String type, int depth) {
        if (shown.contains(node) || depth > MAX_DEPTH) {
            out.add("{\"" + (shown.contains(node) ? "$ref" : "$tooDeep") + "\": " + id + "}");
            return false;
        }
        shown.add(node);
        out.add("{");
        line(depth + 1).add("\"$type\": ").addQuoted(type);
        if (id > 0) {
            key("$id", depth).add(Integer.toString(id));
        }
        return true;
    }

    private SafeText key(String name, int depth) {
        out.add(",");
        return line(depth + 1).addQuoted(name).add(": ");
    }

    private SafeText line(int depth) {
        return out.add("\n" + "  ".repeat(depth));
    }
}
