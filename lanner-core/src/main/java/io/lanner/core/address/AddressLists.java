package io.lanner.core.address;

import java.util.ArrayList;
import java.util.List;

/** Reads, checks and writes format names with several destinations. */
final class AddressLists {
    private static final String FORM = "DIRECT=OS:east\\private$\\orders,DIRECT=OS:west\\private$\\orders";

    private AddressLists() {}

    static Address parse(String text) {
        String[] names = text.split(",", -1);
        checkSize(names.length);
        List<Address> members = new ArrayList<>(names.length);
        for (String name : names) {
            try {
                members.add(FormatNames.parse(name));
            } catch (Malformed e) {
                // The quoted address may be cut off before the member at fault.
                throw e.within("member " + (members.size() + 1) + ", " + Quoting.quote(name));
            }
        }
        return new Address.Multiple(members);
    }

    static void check(List<Address> members) {
        checkSize(members.size());
        for (int i = 0; i < members.size(); i++) {
            if (!canBeMember(members.get(i))) {
                throw new Malformed(
                        "member " + (i + 1) + ", "
                                + Quoting.quote(members.get(i).toString())
                                + ", is not a queue, distribution list or multicast group that a list can send to",
                        FORM);
            }
        }
        // The canonical text can be longer than what was typed, and it too has to parse.
        Names.checkLength("list, written in full,", write(members), Address.MAX_TEXT_LENGTH, FORM);
    }

    static String write(List<Address> members) {
        List<String> names = new ArrayList<>(members.size());
        for (Address member : members) {
            names.add(formatName(member));
        }
        return FormatNames.PREFIX + String.join(",", names);
    }

    private static String formatName(Address member) {
        return member.formatName();
    }

    private static void checkSize(int size) {
        if (size < 2 || size > Address.MAX_MEMBERS) {
            throw new Malformed("a list has 2 to " + Address.MAX_MEMBERS + " members, not " + size, FORM);
        }
    }

    private static boolean canBeMember(Address address) {
        if (address instanceof Address.Named queue) {
            return !queue.journal() && queue.subqueue() == null;
        }
        if (address instanceof Address.PublicId queue) {
            return !queue.journal();
        }
        if (address instanceof Address.PrivateId queue) {
            return !queue.journal();
        }
        return address instanceof Address.Http
                || address instanceof Address.DistributionList
                || address instanceof Address.Multicast;
    }
}
