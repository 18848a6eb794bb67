package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Admits, certifies and removes machines, and says which are controllers. */
final class MachineDrafts {
    private static final long RENEWAL_MS = Duration.ofDays(90).toMillis();
    private static final int KEY_BYTES = 2048;
    private static final int CONTROLLERS = 5;
    private static final int RENEWALS_PER_AMENDMENT = 16;
    private static final int QUEUES_PER_AMENDMENT = 1000;

    private final Context context;
    private final Roster roster;
    private final Council council;

    MachineDrafts(Context context, Council council) {
        this.context = context;
        this.roster = context.roster();
        this.council = council;
    }

    Member named(String name) {
        Member member = roster.named(name);
        if (member == null || member.removed()) {
            throw notFound(name);
        }
        return member;
    }

    /** A machine that did not hear the answer may ask again. */
    List<Listing> enrol(Member newcomer) {
        Member known = roster.member(newcomer.id());
        if (known != null
                && !known.removed()
                && known.keys().key().hasSameContent(newcomer.keys().key())) {
            return List.of();
        } else if (known != null || newcomer.id().equals(new UUID(0, 0))) {
            throw invalid("a member has or had this identity; run lanner identity reset, then join again");
        }
        Member namesake = roster.named(MachineNames.checkName(newcomer.name()));
        if (namesake != null && !namesake.removed()) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN,
                    "the name " + namesake.name()
                            + " is taken; use another --name, or first run on a controller: lanner machine remove "
                            + namesake.name());
        }
        if (roster.members().size() >= Caps.MEMBERS) {
            throw Caps.reached(Caps.MEMBERS, "machines", "found another enterprise");
        }
        return List.of(sign(certify(newcomer.at(Addresses.standard(newcomer.addresses())))));
    }

    /** A later machine of that name inherits neither its place nor its groups. */
    List<Listing> remove(String name) {
        Member member = roster.named(name);
        if (member == null) {
            throw notFound(name);
        } else if (context.listings().isController(member.id())) {
            throw invalid(
                    member.name() + " is a controller; first run: lanner directory controller remove " + member.name());
        }
        return member.removed() ? List.of() : withWhatItLeaves(sign(member.asRemoved()));
    }

    private List<Listing> withWhatItLeaves(Listing.Enrolment removed) {
        String name = Address.fold(removed.member().name());
        List<Listing> all = new ArrayList<>(List.of(removed));
        all.add(new Listing.Gone(
                context.listings().topology().of(removed.member().id()).key()));
        context.listings().memberships().stream()
                .filter(each -> each.member().equals(Trustees.MACHINE + name)
                        || Trustees.machineOf(each.member()).equals(name))
                .forEach(each -> all.add(new Listing.Gone(each.key())));
        return all;
    }

    List<Listing> setController(Amendment.SetController set) {
        Member member = roster.named(set.name());
        UUID id = set.controls() || member == null ? named(set.name()).id() : member.id();
        List<UUID> controllers = new ArrayList<>(context.listings().charter().controllers());
        if (controllers.contains(id) == set.controls()) {
            return List.of();
        } else if (set.controls()) {
            controllers.add(id);
        } else {
            controllers.remove(id);
        }
        if (controllers.isEmpty()) {
            throw invalid(set.name() + " is the only controller; add another first");
        } else if (controllers.size() > CONTROLLERS) {
            throw Caps.reached(CONTROLLERS, "controllers", "remove one first");
        }
        return List.of(council.charterFor(controllers));
    }

    List<Listing> rekey(UUID id, Motion.Rekey request) {
        Member member = Objects.requireNonNull(roster.member(id));
        Member.Keys old = member.keys();
        boolean listed = old.key().hasSameContent(request.key());
        if (!listed && !request.inUse() && old.formerKey().length() == 0) {
            return List.of(sign(certify(member.with(Member.Keys.of(request.key(), old.key(), request.sealingKey())))));
        } else if (listed && request.inUse() && old.formerKey().length() > 0) {
            return List.of(sign(member.with(Member.Keys.of(old.key(), Bytes.EMPTY, old.sealingKey())
                    .certified(old.certificate(), old.certifiedMs()))));
        }
        return List.of();
    }

    List<Listing> readdress(UUID id, List<String> told) {
        Member member = Objects.requireNonNull(roster.member(id));
        List<String> addresses = Addresses.standard(told);
        return addresses.equals(member.addresses()) ? List.of() : List.of(sign(member.at(addresses)));
    }

    List<Listing> remember(List<Member> members) {
        List<Listing> all = new ArrayList<>();
        for (Member member : members.stream().limit(Caps.MEMBERS_PER_REMINDER).toList()) {
            Member known = roster.member(member.id());
            Member namesake = roster.named(member.name());
            boolean nameIsFree =
                    namesake == null || namesake.removed() || namesake.id().equals(member.id());
            if (!context.listings().knowsOf(member)
                    && (known == null || !known.supersedes(member))
                    && (nameIsFree || member.removed())) {
                Membership.checkSignature(context, member);
                Listing.Enrolment enrolment = new Listing.Enrolment(member);
                all.addAll(
                        member.removed() && nameIsFree && known != null
                                ? withWhatItLeaves(enrolment)
                                : List.of(enrolment));
            }
        }
        return all;
    }

    boolean isUntidy() {
        return Stream.concat(dueForRenewal(), leftovers()).findAny().isPresent();
    }

    /** An embedding program may lack the library to certify. No member is shut out for a certificate's age. */
    List<Listing> tidy() {
        List<Listing> gone = leftovers()
                .limit(QUEUES_PER_AMENDMENT)
                .<Listing>map(queue -> new Listing.Gone(queue.key()))
                .toList();
        return !gone.isEmpty()
                ? gone
                : dueForRenewal()
                        .limit(RENEWALS_PER_AMENDMENT)
                        .<Listing>map(member -> sign(certify(member)))
                        .toList();
    }

    private Stream<Member> dueForRenewal() {
        long nowMs = context.time().wallMs();
        return roster.members().stream()
                .filter(member ->
                        !member.removed() && Math.abs(nowMs - member.keys().certifiedMs()) > RENEWAL_MS);
    }

    private Stream<Listing.PublicQueue> leftovers() {
        return roster.members().stream()
                .filter(Member::removed)
                .flatMap(member -> context.listings().queues().on(member.id(), null).stream());
    }

    private Member certify(Member member) {
        Member.Keys keys = member.keys();
        if (keys.key().length() > KEY_BYTES || keys.sealingKey().length() > KEY_BYTES) {
            throw invalid("a machine's key is limited to " + KEY_BYTES + " bytes");
        }
        Seals.checkUsable(context, keys.sealingKey());
        EnterpriseChange.Identity identity = roster.identity();
        long nowMs = context.time().wallMs();
        return member.with(keys.certified(
                context.uplink()
                        .notary()
                        .certify(identity.authority(), identity.authoritySecret(), member.name(), keys.key(), nowMs),
                nowMs));
    }

    /** The time makes a version that a restored controller has not used before. */
    private Listing.Enrolment sign(Member member) {
        long version = Math.max(member.version() + 1, context.time().wallMs());
        Bytes signature = context.uplink()
                .notary()
                .sign(
                        roster.identity().authoritySecret(),
                        member.signed(version, Bytes.EMPTY).signedPart());
        return new Listing.Enrolment(member.signed(version, signature));
    }

    private static MessageQueueException notFound(String name) {
        return new MessageQueueException(
                ErrorCode.MACHINE_NOT_FOUND,
                "no machine is named " + Texts.shown(name) + "; see the names with: lanner machine list");
    }
}
