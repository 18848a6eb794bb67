package io.lanner.formats.binary;

import io.lanner.formats.dotnet.BinaryField;
import io.lanner.formats.dotnet.DotNetType;
import io.lanner.formats.mapping.Member;
import io.lanner.formats.mapping.NameIndex;
import io.lanner.formats.mapping.Names;
import io.lanner.formats.mapping.ObjectShape;
import io.lanner.formats.mapping.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a class's members are called in a stream, which holds fields where XML holds properties. */
final class FieldNames {
    private static final String BACKING_FIELD = ">k__BackingField";

    /** How C#, Visual Basic and .NET's code generators mark the field behind a property. */
    private static final Pattern DECORATED = Pattern.compile("<(.+)" + BACKING_FIELD + "|m_(.+)|(.+)Field");

    /** For each member, the name to write. */
    final List<String> written;

    private final List<Member> members;
    private final NameIndex<Member> index = new NameIndex<>();
    private final Set<Member> hidden = new HashSet<>();

    private FieldNames(ObjectShape shape) {
        members = shape.members();
        Map<String, Member> lastByName = new HashMap<>();
        for (Member member : members) {
            BinaryField stated = member.field().getAnnotation(BinaryField.class);
            String name = stated == null ? member.name() : ClassLayout.withoutOwner(stated.value());
            index.add(name, member);
            Member earlier = lastByName.put(name, member);
            if (earlier != null) {
                hidden.add(earlier);
            }
        }
        written = members.stream().map(member -> nameToWrite(member, shape)).toList();
    }

    static FieldNames of(ObjectShape shape) {
        return shape.view(FieldNames.class, FieldNames::new);
    }

    private String nameToWrite(Member member, ObjectShape shape) {
        BinaryField stated = member.field().getAnnotation(BinaryField.class);
        Class<?> owner = member.field().getDeclaringClass();
        DotNetType type = owner.getAnnotation(DotNetType.class);
        boolean property = stated == null && type != null && type.autoProperties();
        String name = stated != null ? stated.value() : property ? "<" + member.name() + BACKING_FIELD : member.name();
        boolean ownerOnly = (property || hidden.contains(member)) && owner != shape.javaType();
        return ownerOnly && !name.contains("+") ? ownerOf(member) + "+" + name : name;
    }

    private static String ownerOf(Member member) {
        return Names.simple(Names.ofType(member.field().getDeclaringClass()));
    }

    /** For each member, the place of its value among a stream's fields, or -1. */
    int[] placesIn(ClassLayout layout) {
        int[] places = new int[members.size()];
        int[] distances = new int[members.size()];
        boolean[] tied = new boolean[members.size()];
        Arrays.fill(places, -1);
        for (int place = 0; place < layout.memberNames.size(); place++) {
            String field = layout.memberNames.get(place);
            Member member = memberFor(field);
            if (member != null) {
                int i = member.index();
                int distance = distance(field, member);
                if (places[i] < 0 || distance < distances[i]) {
                    places[i] = place;
                    distances[i] = distance;
                    tied[i] = false;
                } else {
                    tied[i] |= distance == distances[i];
                }
            }
        }
        for (Member member : members) {
            if (tied[member.index()]) {
                throw new Refusal("several fields suit it equally; name one with @BinaryField").in(member);
            }
        }
        return places;
    }

    private @Nullable Member memberFor(String field) {
        int exact = written.indexOf(field);
        if (exact >= 0) {
            return members.get(exact);
        }
        String bare = ClassLayout.withoutOwner(field);
        String owner = Names.simple(field.substring(0, Math.max(0, field.length() - bare.length() - 1)));
        Member member = find(bare, owner);
        return member != null ? member : find(undecorated(bare), owner);
    }

    private @Nullable Member find(String name, String owner) {
        Member inherited = owner.isEmpty() ? null : index.find(name, each -> Names.alike(ownerOf(each), owner));
        return inherited != null ? inherited : index.find(name, each -> !hidden.contains(each));
    }

    private static String undecorated(String field) {
        Matcher decorated = DECORATED.matcher(field);
        return decorated.matches() ? decorated.replaceFirst("$1$2$3") : field;
    }

    /** Lower for a better match. A protected field, for one, comes both with its owner and without. */
    private int distance(String field, Member member) {
        if (field.equals(written.get(member.index()))) {
            return 0;
        }
        String bare = ClassLayout.withoutOwner(field);
        boolean spelt = bare.equals(member.name()) || bare.equals("<" + member.name() + BACKING_FIELD);
        return (spelt ? 1 : 3) + (bare.equals(field) ? 0 : 1);
    }
}
