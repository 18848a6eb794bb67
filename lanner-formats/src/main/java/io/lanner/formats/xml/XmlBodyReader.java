package io.lanner.formats.xml;

import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Draft;
import io.lanner.formats.mapping.Member;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import io.lanner.formats.xml.XmlLayout.Slot;
import io.lanner.formats.xml.XmlMember.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one XML body into objects. Each method starts at an element's start and leaves the cursor at its end. */
public final class XmlBodyReader {
    private final Cursor cursor;
    private final XmlTypes types;

    private XmlBodyReader(Cursor cursor, XmlTypes types) {
        this.cursor = cursor;
        this.types = types;
    }

    public static @Nullable Object read(byte[] body, XmlTypes types) {
        Cursor cursor = new Cursor(body);
        try {
            Shape root = types.ofRoot(cursor.name(), cursor.namespace());
            Object value = new XmlBodyReader(cursor, types).element(root, List.of());
            cursor.finish();
            return value;
        } catch (Refusal e) {
            throw e.atLine(cursor.line());
        }
    }

    private @Nullable Object element(Shape declared, List<Tag> items) {
        String nil = cursor.instanceAttribute("nil");
        if (nil != null && XmlValues.parseBoolean(nil)) {
            declared.checkNullable();
            if (!cursor.text().isBlank()) {
                throw new Refusal("an element is nil and yet has a value");
            }
            return null;
        }
        Shape shape = actual(declared);
        if (shape instanceof ObjectShape object) {
            return object(object);
        } else if (shape instanceof Shape.Sequence sequence) {
            return sequence(sequence, items, cursor.nextChild(null));
        } else if (shape instanceof Shape.Flags flags) {
            return flags(flags, items);
        } else if (shape instanceof Shape.Dictionary) {
            throw XmlNames.noMaps();
        } else if (shape instanceof Shape.Any) {
            throw new Refusal("the body does not say of which type an Object is; declare the type");
        }
        return XmlValues.parse(cursor.text(), shape);
    }

    private Shape actual(Shape declared) {
        String type = cursor.instanceAttribute("type");
        if (type == null) {
            return declared;
        }
        Cursor.checkLength(type);
        int colon = type.indexOf(':');
        String namespace = cursor.namespaceOf(colon < 0 ? "" : type.substring(0, colon));
        return types.ofType(type.substring(colon + 1), namespace, declared);
    }

    private Object flags(Shape.Flags shape, List<Tag> items) {
        StringBuilder text = new StringBuilder();
        if (!cursor.nextChild(text)) {
            return XmlValues.parse(text.toString(), shape);
        } else if (!text.toString().isBlank()) {
            throw new Refusal("flags are given both as text and as elements");
        }
        return sequence(shape.asSequence(), items, true);
    }

    private Object sequence(Shape.Sequence shape, List<Tag> tags, boolean atItem) {
        List<Object> items = new ArrayList<>();
        for (boolean more = atItem; more; more = cursor.nextChild(null)) {
            items.add(element(itemShape(shape, tags), List.of()));
        }
        return Containers.filled(shape, items);
    }

    private Shape itemShape(Shape.Sequence shape, List<Tag> tags) {
        Tag alike = null;
        for (Tag tag : tags) {
            if (tag.name().equals(cursor.name())) {
                return tag.shape();
            }
            alike = Names.alike(tag.name(), cursor.name()) ? tag : alike;
        }
        return alike != null ? alike.shape() : types.ofItem(cursor.name(), shape.item());
    }

    private Object object(ObjectShape shape) {
        XmlLayout layout = XmlLayout.of(shape);
        Filling filling = new Filling(shape.draft(), layout);
        attributes(layout, filling);
        StringBuilder text = layout.text == null ? null : new StringBuilder();
        int kept = 0;
        boolean mixed = false;
        while (cursor.nextChild(text)) {
            mixed = true;
            kept = dropIndent(text, kept);
            Slot slot = layout.find(cursor.name(), cursor.namespace(), false);
            if (slot == null) {
                cursor.skip();
                continue;
            }
            try {
                filling.put(
                        slot.owner(), element(slot.tag().shape(), slot.owner().items()));
            } catch (Refusal e) {
                throw e.in(slot.owner().member());
            }
        }
        if (mixed) {
            dropIndent(text, kept);
        }
        if (layout.text != null && text != null && !text.isEmpty()) {
            filling.parse(layout.text, layout.text.member().shape(), text.toString());
        }
        return filling.finish();
    }

    /** White space that stands alone beside elements is layout, not text. Returns the length that is left. */
    private static int dropIndent(@Nullable StringBuilder text, int from) {
        if (text != null && text.substring(from).isBlank()) {
            text.setLength(from);
        }
        return text == null ? 0 : text.length();
    }

    private void attributes(XmlLayout layout, Filling filling) {
        for (int i = 0; i < cursor.attributeCount(); i++) {
            String namespace = cursor.attributeNamespace(i);
            Slot slot = layout.find(cursor.attributeName(i), namespace, true);
            // One in a namespace, such as xsi:type, is for the member that states it and no namesake.
            if (slot != null
                    && (namespace.isEmpty() || namespace.equals(slot.tag().namespace()))) {
                filling.parse(slot.owner(), slot.tag().shape(), cursor.attributeValue(i));
            }
        }
    }

    /** The values of one object so far. */
    private static final class Filling {
        private final Draft draft;
        private final XmlLayout layout;
        private final boolean[] given;
        private final Map<Member, List<Object>> repeats = new HashMap<>();

        Filling(Draft draft, XmlLayout layout) {
            this.draft = draft;
            this.layout = layout;
            given = new boolean[layout.members.size()];
        }

        void parse(XmlMember owner, Shape shape, String text) {
            try {
                put(owner, XmlValues.parse(text, shape));
            } catch (Refusal e) {
                throw e.in(owner.member());
            }
        }

        void put(XmlMember owner, @Nullable Object value) {
            Member member = owner.member();
            if (owner.form() == Form.REPEATED) {
                repeats.computeIfAbsent(member, unused -> new ArrayList<>()).add(value);
            } else if (given[member.index()]) {
                throw new Refusal("a value is given twice; for repeated elements declare a list with @XmlElement");
            } else {
                given[member.index()] = true;
                draft.set(member, value);
            }
        }

        Object finish() {
            for (XmlMember each : layout.repeated) {
                Member member = each.member();
                draft.set(
                        member,
                        Containers.filled((Shape.Sequence) member.shape(), repeats.getOrDefault(member, List.of())));
            }
            return draft.finish();
        }
    }
}
