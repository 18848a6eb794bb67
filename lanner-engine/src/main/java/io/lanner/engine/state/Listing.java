package io.lanner.engine.state;

import io.lanner.core.address.Address;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that the directory holds. It replaces whatever had the same key. */
public sealed interface Listing {
    String key();

    void encode(Encoder out);

    /** Stays for a while in place of one that was removed, so that machines which were away hear of it. */
    record Gone(String key) implements Listing {
        @Override
        public void encode(Encoder out) {
            out.putByte(0).putString(key);
        }
    }

    /** Who the controllers are. Each set of them is a council of its own, formed at the version {@code since}. */
    record Charter(UUID council, long since, List<UUID> controllers) implements Listing {
        static final Charter NONE = new Charter(new UUID(0, 0), 0, List.of());

        @Override
        public String key() {
            return "charter";
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(1).putUuid(council).putLong(since).putUuids(controllers);
        }
    }

    record Enrolment(Member member) implements Listing {
        @Override
        public String key() {
            return "machine/" + member.id();
        }

        @Override
        public void encode(Encoder out) {
            member.encode(out.putByte(2));
        }
    }

    /** What an administrator has set for a machine. A site or a report queue that is empty is none. */
    record Placement(UUID machine, String site, boolean router, String reportQueue) implements Listing {
        @Override
        public String key() {
            return "place/" + machine;
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(3).putUuid(machine).putString(site).putBoolean(router).putString(reportQueue);
        }
    }

    /** The member through which the others send to an MSMQ machine, whose name is in lower case. */
    record Gateway(String host, UUID machine) implements Listing {
        private static final String PREFIX = "gateway/";

        public static boolean isKey(String key) {
            return key.startsWith(PREFIX);
        }

        @Override
        public String key() {
            return PREFIX + host;
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(10).putString(host).putUuid(machine);
        }
    }

    /** Other listings spell its name exactly as this does. */
    record Site(String name) implements Listing {
        @Override
        public String key() {
            return "site/" + Address.fold(name);
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(4).putString(name);
        }
    }

    record Linked(SiteLink link) implements Listing {
        @Override
        public String key() {
            return Stream.of(link.one(), link.other()).sorted().collect(Collectors.joining("\n", "link/", ""));
        }

        @Override
        public void encode(Encoder out) {
            link.encode(out.putByte(5));
        }
    }

    /**
     * A public queue.
     *
     * @param homes every machine that it has been on, the first one first. Its path on each still leads to it
     */
    record PublicQueue(
            UUID id,
            UUID machine,
            List<UUID> homes,
            String name,
            String label,
            UUID category,
            boolean transactional,
            int basePriority,
            long createdMs,
            long modifiedMs)
            implements Listing {
        private static final String PREFIX = "queue/";

        /** Null for the key of anything else. */
        public static @Nullable UUID idIn(String key) {
            return key.startsWith(PREFIX) ? UUID.fromString(key.substring(PREFIX.length())) : null;
        }

        public PublicQueue at(UUID machine, List<UUID> homes) {
            return new PublicQueue(
                    id, machine, homes, name, label, category, transactional, basePriority, createdMs, modifiedMs);
        }

        @Override
        public String key() {
            return PREFIX + id;
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(6)
                    .putUuid(id)
                    .putUuid(machine)
                    .putUuids(homes)
                    .putString(name)
                    .putString(label)
                    .putUuid(category);
            out.putBoolean(transactional)
                    .putInt(basePriority)
                    .putLong(createdMs)
                    .putLong(modifiedMs);
        }
    }

    /** Each member is an address that means the same on every machine. */
    record DistributionList(UUID id, String name, List<String> members) implements Listing {
        @Override
        public String key() {
            return "list/" + id;
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(7).putUuid(id).putString(name).putStrings(members);
        }
    }

    /**
     * A user or, without one, a group.
     *
     * @param born tells it from an earlier one of that name, whose rights it must not inherit
     */
    record Account(String trustee, long born, AccessChange.@Nullable User user) implements Listing {
        public static String keyOf(String trustee) {
            return "account/" + trustee;
        }

        @Override
        public String key() {
            return keyOf(trustee);
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(8).putString(trustee).putLong(born).putBoolean(user != null);
            if (user != null) {
                user.encode(out);
            }
        }
    }

    record GroupMember(String group, String member) implements Listing {
        @Override
        public String key() {
            return "member/" + group + "/" + member;
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(9).putString(group).putString(member);
        }
    }

    static Listing decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 0 -> new Gone(decodeKey(in));
            case 1 -> new Charter(in.getUuid(), in.getLong(), in.getList(Decoder::getUuid));
            case 2 -> new Enrolment(Member.decode(in));
            case 3 -> new Placement(in.getUuid(), in.getString(), in.getBoolean(), in.getString());
            case 4 -> new Site(in.getString());
            case 5 -> new Linked(SiteLink.decode(in));
            case 6 ->
                new PublicQueue(
                        in.getUuid(),
                        in.getUuid(),
                        in.getList(Decoder::getUuid),
                        in.getString(),
                        in.getString(),
                        in.getUuid(),
                        in.getBoolean(),
                        in.getInt(),
                        in.getLong(),
                        in.getLong());
            case 7 -> new DistributionList(in.getUuid(), in.getString(), in.getList(Decoder::getString));
            case 8 -> new Account(in.getString(), in.getLong(), in.getBoolean() ? decodeUser(in) : null);
            case 9 -> new GroupMember(in.getString(), in.getString());
            case 10 -> new Gateway(in.getString(), in.getUuid());
            default -> throw Decoder.garbled("a listing of unknown type " + type);
        };
    }

    static <T extends Listing> T decode(Decoder in, Class<T> expected) {
        Listing listing = decode(in);
        if (!expected.isInstance(listing)) {
            throw Decoder.garbled("a listing is no " + expected.getSimpleName());
        }
        return expected.cast(listing);
    }

    private static String decodeKey(Decoder in) {
        String key = in.getString();
        try {
            UUID unused = PublicQueue.idIn(key);
        } catch (IllegalArgumentException e) {
            throw Decoder.garbled("a removed queue has no id");
        }
        return key;
    }

    private static AccessChange.User decodeUser(Decoder in) {
        if (AccessChange.decode(in.getByte(), in) instanceof AccessChange.User user) {
            return user;
        }
        throw Decoder.garbled("an account has no user");
    }
}
