package io.lanner.formats.xml;

import io.lanner.formats.mapping.NameIndex;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.xml.XmlMember.Form;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of a class in XML, and which of them a name stands for. */
final class XmlLayout {
    /** A member under one of its names. */
    record Slot(XmlMember owner, Tag tag) {
        boolean isAttribute() {
            return owner.form() == Form.ATTRIBUTE;
        }

        @Override
        public String toString() {
            return owner.member().toString();
        }
    }

    final List<XmlMember> members;

    /** Attributes first. */
    final List<XmlMember> inWritingOrder;

    final List<XmlMember> repeated;
    final @Nullable XmlMember text;
    final @Nullable String namespace;
    final String typeName;
    private final boolean statesNamespaces;
    private final NameIndex<Slot> slots = new NameIndex<>();

    private XmlLayout(ObjectShape shape) {
        members = shape.members().stream().map(XmlMember::of).toList();
        inWritingOrder = members.stream()
                .sorted(Comparator.comparing(each -> each.form() != Form.ATTRIBUTE))
                .toList();
        statesNamespaces =
                members.stream().flatMap(each -> each.tags().stream()).anyMatch(tag -> tag.namespace() != null);
        repeated = members.stream().filter(each -> each.form() == Form.REPEATED).toList();
        text = members.stream()
                .filter(each -> each.form() == Form.TEXT)
                .findFirst()
                .orElse(null);
        namespace = XmlNames.typeNamespace(shape.javaType());
        typeName = XmlNames.typeName(shape);
        for (XmlMember member : members) {
            if (member.form() != Form.TEXT) {
                member.tags().forEach(tag -> slots.add(tag.name(), new Slot(member, tag)));
            }
        }
    }

    static XmlLayout of(ObjectShape shape) {
        return shape.view(XmlLayout.class, XmlLayout::new);
    }

    /** An attribute also fills a member that is declared as an element, and the other way round. */
    @Nullable
    Slot find(String name, String namespace, boolean attribute) {
        Slot slot = statesNamespaces ? stating(namespace, name, attribute) : null;
        slot = slot != null ? slot : stating(null, name, attribute);
        if (slot != null) {
            return slot;
        }
        Slot elsewhere = slots.find(name, each -> each.isAttribute() == attribute);
        if (elsewhere != null) {
            // .NET would skip it, and leave the member empty.
            throw new Refusal("the name is right but the namespace is not")
                    .in(elsewhere.owner().member());
        }
        return slots.find(name);
    }

    private @Nullable Slot stating(@Nullable String namespace, String name, boolean attribute) {
        return slots.find(
                name,
                each -> each.isAttribute() == attribute
                        && Objects.equals(namespace, each.tag().namespace()));
    }
}
