package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.engine.state.Accounts;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.State;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;

/** Reads a trustee as an administrator types it. One that does not exist is refused, so that a slip grants or denies nothing in vain. */
public final class TrusteeNames {
    private static final String USER = "user:";
    private static final int LONGEST = 1024;

    private final State state;
    private final Accounts accounts;

    public TrusteeNames(State state) {
        this.state = state;
        this.accounts = state.accounts();
    }

    /** A bare name may be a user's, a group's or a machine's. Those that are {@code listed} need not exist any more. */
    public String resolve(String typed, Predicate<String> listed) {
        String name = Address.fold(Limits.checkLength(typed.strip(), LONGEST, "the name", ErrorCode.INVALID_PARAMETER));
        if (name.startsWith(Trustees.LDAP_GROUP)) {
            return ofDirectoryGroup(name.substring(Trustees.LDAP_GROUP.length()))
                    .orElseThrow(
                            () -> Office.invalid(
                                    "write a directory group by its distinguished name, like ldap-group:cn=tills,dc=example,dc=com"));
        }
        String plain = name.startsWith(Trustees.LDAP_USER) ? name : name.replaceFirst("^([^:/\\\\]+)\\\\", "$1/");
        String machine = Trustees.machineOf(plain);
        String local = machine.equals(".") || machine.equals(Address.fold(state.name()))
                ? Trustees.withoutMachine(plain)
                : plain;
        List<String> found = (local.startsWith(USER)
                        ? Stream.of(local.substring(USER.length()))
                        : Stream.of(local, Trustees.GROUP + local, Trustees.MACHINE + local))
                .filter(trustee -> listed.test(trustee) || exists(trustee))
                .toList();
        if (found.isEmpty()) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND,
                    "there is no user, group or other machine " + Texts.shown(typed)
                            + "; see lanner user list, group list and machine list. Another machine's user is MACHINE/USER");
        }
        if (found.size() > 1) {
            throw Office.invalid(typed + " is ambiguous; write "
                    + found.stream()
                            .map(each -> each.contains(":") ? each : USER + each)
                            .collect(Collectors.joining(" or ")));
        }
        return found.get(0);
    }

    /** The same for an enterprise's group, whose members have to mean the same on every machine. */
    public String resolveShared(String typed, Predicate<String> listed) {
        String name = Address.fold(Limits.checkLength(typed.strip(), LONGEST, "the name", ErrorCode.INVALID_PARAMETER))
                .replace('\\', '/');
        String machine = name.startsWith(Trustees.MACHINE)
                ? name.substring(Trustees.MACHINE.length())
                : Trustees.machineOf(name);
        Member member = machine.isEmpty() ? null : state.roster().named(machine);
        if (member != null && !member.removed()) {
            return name.startsWith(Trustees.MACHINE)
                    ? name
                    : Trustees.on(machine, Trustees.checkUser(Trustees.withoutMachine(name)));
        }
        return Stream.of(name, Trustees.ENTERPRISE + name)
                .filter(each -> listed.test(each)
                        || (Trustees.isEnterprises(each) && accounts.users().containsKey(each)))
                .findFirst()
                .orElseThrow(() -> new MessageQueueException(
                        ErrorCode.NOT_FOUND,
                        "the enterprise has no user or machine " + Texts.shown(typed)
                                + "; write enterprise:USER, MACHINE/USER or machine:NAME"));
    }

    private boolean exists(String trustee) {
        String machine = trustee.startsWith(Trustees.MACHINE)
                ? trustee.substring(Trustees.MACHINE.length())
                : Trustees.machineOf(trustee);
        if (machine.isEmpty()) {
            return List.of(Trustees.OWNER, Trustees.EVERYONE, Trustees.REMOTE_ADMINISTRATORS)
                            .contains(trustee)
                    || accounts.users().containsKey(trustee)
                    || accounts.groups().containsKey(trustee);
        }
        Member member = state.roster().named(machine);
        if (member != null && !trustee.startsWith(Trustees.MACHINE)) {
            Trustees.checkUser(Trustees.withoutMachine(trustee));
        }
        return member != null && !member.removed() && !member.id().equals(state.id());
    }

    /** The same however it was spaced or escaped. Empty if it is no distinguished name. */
    static Optional<String> ofDirectoryGroup(String name) {
        try {
            LdapName parsed = new LdapName(name);
            return parsed.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Trustees.LDAP_GROUP + Address.fold(new LdapName(parsed.getRdns()).toString()));
        } catch (InvalidNameException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
            return Optional.empty();
        }
    }
}
