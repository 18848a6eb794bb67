package io.lanner.engine.state;

import io.lanner.core.address.Address;
import io.lanner.engine.state.Listing.Account;
import io.lanner.engine.state.Listing.Charter;
import io.lanner.engine.state.Listing.DistributionList;
import io.lanner.engine.state.Listing.Enrolment;
import io.lanner.engine.state.Listing.GroupMember;
import io.lanner.engine.state.Listing.PublicQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the directory holds, arranged for look-ups. Its machines go into the {@link Roster}, and its users into the {@link Accounts}. */
public final class Listings {
    private final State state;
    private final Topology topology = new Topology();
    private final PublicQueues queues = new PublicQueues();
    private final Map<UUID, DistributionList> lists = new HashMap<>();
    private final TreeMap<String, DistributionList> listsByName = new TreeMap<>();
    private final Map<UUID, Member> enrolled = new HashMap<>();
    private final Set<GroupMember> memberships = new LinkedHashSet<>();
    private Charter charter = Charter.NONE;
    private boolean forgotAccount;

    Listings(State state) {
        this.state = state;
    }

    /** It has no controllers on a machine that belongs to no enterprise. */
    public Charter charter() {
        return charter;
    }

    public boolean isController(UUID member) {
        return charter.controllers().contains(member);
    }

    public Topology topology() {
        return topology;
    }

    public PublicQueues queues() {
        return queues;
    }

    public @Nullable DistributionList list(UUID id) {
        return lists.get(id);
    }

    /** By their folded names. */
    public NavigableMap<String, DistributionList> lists() {
        return Collections.unmodifiableNavigableMap(listsByName);
    }

    public Collection<GroupMember> memberships() {
        return Collections.unmodifiableSet(memberships);
    }

    /** Whether the directory has heard of this version of a member. */
    public boolean knowsOf(Member member) {
        return !member.supersedes(enrolled.get(member.id()));
    }

    void replace(@Nullable Listing old, Listing next) {
        if (old != null) {
            unindex(old);
        }
        index(next);
        Accounts accounts = state.accounts();
        if (old instanceof Account was && !(next instanceof Account now && now.born() == was.born())) {
            new AccessChange.Forgotten(was.trustee()).applyTo(state);
            forgotAccount = true;
        } else if (old instanceof GroupMember was && accounts.groups().containsKey(was.group())) {
            accounts.put(new AccessChange.Membership(was.group(), was.member(), false));
        }
        if (next instanceof Account account && account.user() != null) {
            accounts.put(account.user());
        } else if (next instanceof Account group) {
            accounts.put(new AccessChange.Membership(group.trustee(), "", true));
        } else if (next instanceof GroupMember member) {
            join(member);
        } else if (next instanceof Charter) {
            accounts.touch(); // A controller's administrators have rights that other machines' lack.
        }
    }

    /** A new user's groups may have come before the news that it replaces another, which took them away again. */
    void settle() {
        if (forgotAccount) {
            forgotAccount = false;
            memberships.forEach(this::join);
        }
    }

    private void join(GroupMember member) {
        state.accounts().put(new AccessChange.Membership(member.group(), member.member(), true));
    }

    void index(Listing listing) {
        if (listing instanceof PublicQueue queue) {
            queues.put(queue);
        } else if (listing instanceof Charter next) {
            charter = next;
        } else if (listing instanceof Enrolment enrolment) {
            Member member = enrolment.member();
            enrolled.put(member.id(), member);
            if (member.supersedes(state.roster().member(member.id()))) {
                state.roster().put(member);
            }
        } else if (listing instanceof DistributionList list) {
            lists.put(list.id(), list);
            listsByName.put(Address.fold(list.name()), list);
        } else if (listing instanceof GroupMember member) {
            memberships.add(member);
        } else {
            topology.set(listing, true);
        }
    }

    private void unindex(Listing listing) {
        if (listing instanceof PublicQueue queue) {
            queues.remove(queue.id());
        } else if (listing instanceof Enrolment enrolment) {
            enrolled.remove(enrolment.member().id());
        } else if (listing instanceof DistributionList list) {
            lists.remove(list.id());
            listsByName.remove(Address.fold(list.name()), list);
        } else if (listing instanceof GroupMember member) {
            memberships.remove(member);
        } else {
            topology.set(listing, false);
        }
    }
}
