package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.GroupInfo;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes, fills, removes and lists groups. Whoever asks has been cleared. */
public final class Groups {
    private static final int MOST = 1000;
    private static final int MEMBERSHIPS = 100_000;
    private static final int PER_PAGE = 400;

    private final Consumer<AccessChange> sink;
    private final Accounts accounts;
    private final TrusteeNames names;

    Groups(Office office, Consumer<AccessChange> sink) {
        this.sink = sink;
        this.accounts = office.accounts();
        this.names = new TrusteeNames(office.state());
    }

    public void set(AccessRequest.SetGroup request) {
        String group = nameOf(request.name());
        if (!request.exists()) {
            if (Accounts.OWN_GROUPS.contains(existing(group))) {
                throw Office.invalid(group + " is always there; remove its members");
            }
            sink.accept(new AccessChange.Forgotten(group));
            return;
        }
        if (accounts.groups().containsKey(group)) {
            throw new MessageQueueException(ErrorCode.NAME_TAKEN, "there is a " + group + " already; use another name");
        }
        Office.checkCount(accounts.groups().size(), MOST, "groups");
        sink.accept(new AccessChange.Membership(group, "", true));
    }

    public void setMember(AccessRequest.SetMember request) {
        String group = existing(nameOf(request.group()));
        Set<String> members = Objects.requireNonNull(accounts.groups().get(group));
        String member = Trustees.isEnterprises(group)
                ? names.resolveShared(request.member(), members::contains)
                : names.resolve(request.member(), members::contains);
        if (!request.present() && !members.contains(member)) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND, member + " is no member of " + group + "; see them with: lanner group list");
        }
        if (accounts.groups().containsKey(member)) {
            throw Office.invalid("a group cannot hold another; add its members");
        }
        if (Trustees.makesAdministrator(group)
                && !accounts.users().containsKey(member)
                && !member.startsWith(Trustees.LDAP_GROUP)
                && Trustees.machineOf(member).isEmpty()) {
            throw Office.invalid(
                    "only users and the directory server's groups can be administrators; write another machine's as MACHINE/USER");
        }
        if (request.present()) {
            Office.checkCount(
                    accounts.groups().values().stream().mapToInt(Set::size).sum(),
                    MEMBERSHIPS,
                    "members of all groups");
        }
        sink.accept(new AccessChange.Membership(group, member, request.present()));
    }

    public Reply list(int skip) {
        return new Reply.Groups(accounts.groups().entrySet().stream()
                .flatMap(group -> (group.getValue().isEmpty() ? Stream.of("") : group.getValue().stream())
                        .map(member -> new GroupInfo(group.getKey().substring(Trustees.GROUP.length()), member)))
                .skip(Math.max(0, skip))
                .limit(PER_PAGE)
                .toList());
    }

    private String existing(String group) {
        if (!accounts.groups().containsKey(group)) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND, "there is no " + group + "; make it with: lanner group create");
        }
        return group;
    }

    private static String nameOf(String typed) {
        boolean prefixed = typed.regionMatches(true, 0, Trustees.GROUP, 0, Trustees.GROUP.length());
        String group =
                Trustees.GROUP + Trustees.checkAccount(prefixed ? typed.substring(Trustees.GROUP.length()) : typed);
        if (group.equals(Trustees.EVERYONE) || group.equals(Trustees.REMOTE_ADMINISTRATORS)) {
            throw Office.invalid("the members of " + group + " cannot be chosen; use another group");
        }
        return group;
    }
}
