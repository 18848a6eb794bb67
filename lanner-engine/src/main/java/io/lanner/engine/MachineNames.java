package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which machine an address means: a member's name first, then a host that one listens on. */
final class MachineNames {
    private final Context context;
    private final Roster roster;

    MachineNames(Context context) {
        this.context = context;
        this.roster = context.roster();
    }

    boolean isThisMachine(Machine machine) {
        if (machine.isLoopback()
                || machine.host().equalsIgnoreCase(context.state().name())) {
            return machine.port() == 0 || machine.port() == context.settings().port();
        }
        Member member = find(machine);
        return member != null && member.id().equals(context.state().id());
    }

    /** The other machine that a queue's address names; null for a queue of this one. */
    @Nullable
    Machine otherMachineOf(String path) {
        if (path.startsWith("./")) {
            return null;
        }
        Machine machine = Relocation.machineOf(Address.parse(path));
        return machine == null || isThisMachine(machine) ? null : machine;
    }

    /** The standard path of the queue that holds an address's rights, on whichever machine. It need not exist. */
    String homePath(String path) {
        Address address = Address.parse(path);
        Machine machine = Relocation.machineOf(address);
        if (machine == null) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION, path + " names no machine and queue; use a path");
        }
        Address home = address instanceof Address.Named named
                ? new Address.Named(machine, named.isPrivate(), named.name(), null, false)
                : address;
        return Relocation.on(
                isThisMachine(machine)
                        ? Machine.DOT
                        : new Machine(memberAt(machine).name(), 0),
                home.toString());
    }

    /** Also one that was removed. Null if none fits, or several do. */
    @Nullable
    Member find(Machine machine) {
        Member named = roster.named(machine.host());
        if (named != null) {
            return named;
        }
        List<Member> there = roster.listeningAt(machine);
        if (there.size() > 1 && machine.port() == 0) {
            there = roster.listeningAt(new Machine(machine.host(), Protocol.DEFAULT_PORT));
        }
        return there.size() == 1 ? there.get(0) : null;
    }

    Member memberAt(Machine machine) {
        Member member = find(machine);
        if (member != null && !member.removed()) {
            return member;
        }
        String own = context.state().name();
        String cause;
        if (member != null) {
            cause = " was removed from the enterprise; invite it again, or use another";
        } else if (roster.listeningAt(machine).size() > 1) {
            cause = " could be any of several members; use a name from: lanner machine list";
        } else if (roster.hasJoined()) {
            cause = " is unknown, and this one is " + own + "; see the names with: lanner machine list";
        } else {
            cause = " is unknown, and this one is " + own
                    + "; write a local queue as ./private$/NAME, or connect the two with: lanner invite";
        }
        throw new MessageQueueException(ErrorCode.MACHINE_NOT_FOUND, "the machine " + machine + cause);
    }

    /** Refuses a name by which other machines could not address this one. */
    static String checkName(String name) {
        Machine machine = Addresses.parse(name);
        if (machine.isLoopback() || !machine.host().equalsIgnoreCase(name)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a member cannot be named " + machine + "; choose a name such as store-7, with --name");
        }
        return name;
    }
}
