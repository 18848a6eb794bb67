package io.lanner.engine.state;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.engine.state.AccessChange.Listed;
import io.lanner.engine.state.AccessChange.Membership;
import io.lanner.engine.state.AccessChange.ServiceToken;
import io.lanner.engine.state.AccessChange.User;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Users, groups, tokens and the queues' access lists. Names are as {@link Trustees} describes them. */
public final class Accounts {
    /** They are always there. */
    public static final List<String> OWN_GROUPS = List.of(
            Trustees.ADMINISTRATORS,
            Trustees.CREATORS,
            Trustees.ENTERPRISE_ADMINISTRATORS,
            Trustees.FORWARDERS,
            Trustees.MONITORS);

    private final NavigableMap<String, User> users = new TreeMap<>();
    private final NavigableMap<String, Set<String>> groups = new TreeMap<>();
    private final NavigableMap<String, ServiceToken> tokens = new TreeMap<>();
    private final Map<Integer, AccessList> lists = new LinkedHashMap<>();
    private final Map<String, Set<String>> groupsByMember = new HashMap<>();
    private final Map<String, ServiceToken> tokensById = new HashMap<>();
    private final Map<String, String> usersByCertificate = new HashMap<>();
    private long version;

    Accounts() {
        OWN_GROUPS.forEach(group -> groups.put(group, new TreeSet<>()));
    }

    /** Rises with each change, so that whatever was worked out from an earlier state can be told. It is not stored. */
    public long version() {
        return version;
    }

    public NavigableMap<String, User> users() {
        return Collections.unmodifiableNavigableMap(users);
    }

    /** Each with its members. */
    public NavigableMap<String, Set<String>> groups() {
        return Collections.unmodifiableNavigableMap(groups);
    }

    public NavigableMap<String, ServiceToken> tokens() {
        return Collections.unmodifiableNavigableMap(tokens);
    }

    public Set<String> groupsOf(String member) {
        return groupsByMember.getOrDefault(member, Set.of());
    }

    public @Nullable ServiceToken tokenWithId(String id) {
        return tokensById.get(id);
    }

    public @Nullable String holderOf(String certificate) {
        return usersByCertificate.get(certificate);
    }

    /** Null for a queue that the owner made, and whose list was never changed. */
    public @Nullable AccessList listOf(int queue) {
        return lists.get(queue);
    }

    void put(User user) {
        dropCertificates(users.put(user.name(), user));
        user.certificates().forEach(certificate -> usersByCertificate.put(certificate, user.name()));
        version++;
    }

    void put(Membership change) {
        Set<String> members = groups.computeIfAbsent(change.group(), group -> new TreeSet<>());
        if (!change.present()) {
            members.remove(change.member());
            groupsByMember.computeIfPresent(
                    change.member(), (member, its) -> its.remove(change.group()) && its.isEmpty() ? null : its);
        } else if (!change.member().isEmpty()) {
            members.add(change.member());
            groupsByMember
                    .computeIfAbsent(change.member(), member -> new TreeSet<>())
                    .add(change.group());
        }
        version++;
    }

    void put(ServiceToken token) {
        tokens.put(token.info().name(), token);
        tokensById.put(token.secret().id(), token);
        version++;
    }

    void put(Listed listed) {
        lists.put(listed.queue(), listed.list());
        version++;
    }

    void revoke(String name) {
        ServiceToken token = tokens.remove(name);
        if (token != null) {
            tokensById.remove(token.secret().id());
        }
        version++;
    }

    /** For a change elsewhere that bears on somebody's rights. */
    void touch() {
        version++;
    }

    void dropList(int queue) {
        lists.remove(queue);
    }

    void forget(String trustee) {
        dropCertificates(users.remove(trustee));
        List.copyOf(groupsOf(trustee)).forEach(group -> put(new Membership(group, trustee, false)));
        List.copyOf(groups.getOrDefault(trustee, Set.of()))
                .forEach(member -> put(new Membership(trustee, member, false)));
        groups.remove(trustee);
        List.copyOf(tokens.values()).stream()
                .filter(token -> token.info().user().equals(trustee))
                .forEach(token -> revoke(token.info().name()));
        lists.replaceAll((queue, list) -> new AccessList(
                        list.owner().equals(trustee) ? Trustees.OWNER : list.owner(), list.entries())
                .with(new AccessList.Entry(trustee, Rights.NONE, Rights.NONE)));
        version++;
    }

    private void dropCertificates(@Nullable User user) {
        if (user != null) {
            user.certificates().forEach(usersByCertificate::remove);
        }
    }

    void describe(Consumer<Change> changes) {
        users.values().forEach(changes);
        groups.forEach((group, members) -> {
            if (!OWN_GROUPS.contains(group)) {
                changes.accept(new Membership(group, "", true));
            }
            members.forEach(member -> changes.accept(new Membership(group, member, true)));
        });
        tokens.values().forEach(changes);
        lists.forEach((queue, list) -> changes.accept(new Listed(queue, list)));
    }
}
