package io.lanner.engine.state;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.state.EnterpriseChange.Acquaintance;
import io.lanner.engine.state.EnterpriseChange.Identity;
import io.lanner.engine.state.EnterpriseChange.Invitation;
import io.lanner.engine.state.EnterpriseChange.NextKey;
import io.lanner.engine.state.EnterpriseChange.SealingKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** This machine's keys, and the members that it knows: those in the directory, and any that has shown a later signed word on itself. */
public final class Roster {
    private static final Identity NOBODY = new Identity(Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY);

    final Map<String, Invitation> invitations = new LinkedHashMap<>();
    final Map<UUID, Acquaintance> acquaintances = new LinkedHashMap<>();
    private final Map<UUID, Member> members = new LinkedHashMap<>();
    private final Map<String, Set<UUID>> byName = new HashMap<>();
    private Identity identity = NOBODY;

    /** They outlast a reset, as do the messages that wait for this machine's name. */
    private final List<SealingKey> sealingKeys = new ArrayList<>();

    @Nullable
    NextKey nextKey;

    /** The oldest first. */
    public List<SealingKey> sealingKeys() {
        return Collections.unmodifiableList(sealingKeys);
    }

    public Bytes newestSealingKey() {
        return sealingKeys.get(sealingKeys.size() - 1).key();
    }

    /** Null unless a rotation is under way. */
    public @Nullable NextKey nextKey() {
        return nextKey;
    }

    public Identity identity() {
        return identity;
    }

    public boolean hasJoined() {
        return identity.authority().length() > 0;
    }

    /** Whether it can sign for the enterprise. */
    public boolean hasAuthority() {
        return identity.authoritySecret().length() > 0;
    }

    /** Removed ones too, in the order they became known. */
    public Collection<Member> members() {
        return members.values();
    }

    public @Nullable Member member(UUID id) {
        return members.get(id);
    }

    /** The one that has the name now, or else one that had it and was removed. */
    public @Nullable Member named(String name) {
        return byName.getOrDefault(name.toLowerCase(Locale.ROOT), Set.of()).stream()
                .map(id -> Objects.requireNonNull(members.get(id)))
                .max(Comparator.comparing((Member member) -> !member.removed()).thenComparing(Member::version))
                .orElse(null);
    }

    /** Those that listen on that host, and on that port if it is given. */
    public List<Member> listeningAt(Machine machine) {
        return members().stream()
                .filter(member -> !member.removed()
                        && addressesOf(member).stream().map(Machine::parse).anyMatch(address -> isAt(address, machine)))
                .toList();
    }

    private static boolean isAt(Machine address, Machine asked) {
        return (address.host().equals(asked.host()) || (address.isLoopback() && asked.isLoopback()))
                && (asked.port() == 0 || asked.port() == address.port());
    }

    /** The likeliest first. */
    public List<String> addressesOf(Member member) {
        Acquaintance known = acquaintance(member.id());
        Set<String> addresses = new LinkedHashSet<>();
        if (!known.given().isEmpty()) {
            addresses.add(known.given());
        }
        addresses.addAll(known.told());
        addresses.addAll(member.addresses());
        return List.copyOf(addresses);
    }

    public Set<UUID> acquaintances() {
        return Collections.unmodifiableSet(acquaintances.keySet());
    }

    public boolean isAcquainted(UUID member) {
        return acquaintances.containsKey(member);
    }

    public Acquaintance acquaintance(UUID member) {
        return acquaintances.getOrDefault(member, new Acquaintance(member, List.of(), ""));
    }

    public @Nullable Invitation invitation(String digest) {
        return invitations.get(digest);
    }

    public int invitationCount() {
        return invitations.size();
    }

    void identify(Identity identity) {
        if (!identity.key().hasSameContent(this.identity.key())) {
            nextKey = null;
        }
        this.identity = identity;
    }

    void put(SealingKey pair) {
        sealingKeys.removeIf(known -> known.key().hasSameContent(pair.key()));
        if (pair.secret().length() > 0) {
            sealingKeys.add(pair);
        }
    }

    void put(Member member) {
        members.put(member.id(), member);
        byName.computeIfAbsent(member.name().toLowerCase(Locale.ROOT), name -> new LinkedHashSet<>())
                .add(member.id());
    }

    void clear() {
        identify(NOBODY);
        members.clear();
        byName.clear();
        invitations.clear();
        acquaintances.clear();
    }

    void describe(Consumer<Change> changes, Predicate<Member> which) {
        changes.accept(identity);
        sealingKeys.forEach(changes);
        if (nextKey != null) {
            changes.accept(nextKey);
        }
        members().stream().filter(which).forEach(member -> changes.accept(new EnterpriseChange.MemberKnown(member)));
        invitations.values().forEach(changes);
        acquaintances.values().forEach(changes);
    }
}
