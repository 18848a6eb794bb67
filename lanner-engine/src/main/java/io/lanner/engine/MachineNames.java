package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.foreign.Transport;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says which machine an address means: a member's name first, then its id, then a host that one listens on. */
final class MachineNames {
    static final String OWN_PRIVATE = "./private$/";
    static final String URL_PREFIX = "FormatName:DIRECT=http";

    private static final int MSMQ_PORT = 1801;
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Context context;
    private final Roster roster;
    private final Gazetteer gazetteer;

    private @Nullable Transport transport;

    MachineNames(Context context, Gazetteer gazetteer) {
        this.gazetteer = gazetteer;
        this.context = context;
        this.roster = context.roster();
    }

    void use(Transport transport) {
        this.transport = transport;
    }

    /** Whether the address is for an MSMQ machine that this one reaches, by itself or through a gateway. */
    boolean isForeign(String path) {
        Machine machine = otherMachineOf(path);
        return machine != null && isForeign(machine, Address.parse(path) instanceof Address.Http);
    }

    boolean isForeign(Machine machine, boolean inUrl) {
        if (!inUrl) {
            Member member = find(machine);
            if (machine.isLoopback()
                    || (machine.port() != 0 && machine.port() != MSMQ_PORT)
                    || (member != null && !member.removed())) {
                return false;
            }
        }
        return gatewayFor(machine) != null || isListed(machine);
    }

    boolean isListed(Machine machine) {
        return transport != null && transport.lists(machine);
    }

    /** The member that the directory names for an MSMQ machine, which may be this one. */
    @Nullable
    Member gatewayFor(Machine machine) {
        UUID gateway = context.listings().topology().gatewayFor(machine.host());
        return gateway == null ? null : context.liveMember(gateway);
    }

    boolean isThisMachine(Machine machine) {
        if (machine.isLoopback()
                || machine.host().equalsIgnoreCase(context.state().name())) {
            return machine.port() == 0 || machine.port() == context.settings().port();
        }
        return context.self().equals(idOf(machine));
    }

    /** Whether it is this machine's on sight. A public queue may have moved away. */
    boolean isPlainlyLocal(String path) {
        return path.startsWith("./") && (context.state().moves().isEmpty() || path.startsWith(OWN_PRIVATE));
    }

    /** The same queue under the name of the machine that it is on now. An address that leads to no one queue stays as it is. */
    Address locate(String path) {
        Address address = Address.parse(path);
        if (address instanceof Address.MachineQueue system && isKnown(system.machine())) {
            return new Address.SystemQueue(machineWithId(system.machine()), system.kind());
        }
        Listing.PublicQueue queue = publicQueueAt(address);
        if (queue == null) {
            return address;
        }
        return new Address.Named(
                machineWithId(queue.machine()),
                false,
                queue.name(),
                address instanceof Address.Named named ? named.subqueue() : null,
                address instanceof Address.Named named
                        ? named.journal()
                        : address instanceof Address.PublicId id && id.journal());
    }

    Listing.@Nullable PublicQueue publicQueueAt(Address address) {
        if (address instanceof Address.Named named && !named.isPrivate()) {
            UUID machine = isThisMachine(named.machine()) ? context.self() : idOf(named.machine());
            return machine == null ? null : gazetteer.at(machine, named.name());
        } else if (address instanceof Address.Labelled labelled) {
            List<Listing.PublicQueue> found = gazetteer.labelled(labelled.label(), 2);
            return found.size() == 1 ? gazetteer.withId(found.get(0).id()) : null;
        }
        return address instanceof Address.PublicId id ? gazetteer.withId(id.queue()) : null;
    }

    private boolean isKnown(UUID machine) {
        return machine.equals(context.self()) || roster.member(machine) != null;
    }

    private Machine machineWithId(UUID id) {
        return id.equals(context.self()) ? Machine.DOT : new Machine(context.nameOf(id), 0);
    }

    /** Null for an address that names none. */
    static @Nullable Machine machineOf(Address address) {
        if (address instanceof Address.Http url) {
            return url.queue().machine();
        }
        return address instanceof Address.PrivateId id
                ? new Machine(id.machine().toString(), 0)
                : Relocation.machineOf(address);
    }

    private @Nullable UUID idOf(Machine machine) {
        Member member = find(machine);
        return member != null
                ? member.id()
                : machine.host().equals(context.self().toString()) ? context.self() : null;
    }

    /** The other machine that a queue's address names; null for a queue of this one. */
    @Nullable
    Machine otherMachineOf(String path) {
        if (isPlainlyLocal(path)) {
            return null;
        }
        Address address = locate(path);
        Machine machine = machineOf(address);
        return machine == null || (isThisMachine(machine) && !(address instanceof Address.Http)) ? null : machine;
    }

    /** The standard path of the queue that holds an address's rights, on whichever machine. It need not exist. */
    String homePath(String path) {
        Address address = locate(path);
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
        if (GUID.matcher(machine.host()).matches()) {
            return roster.member(UUID.fromString(machine.host()));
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
        } else if (isForeign(machine, false)) {
            cause = " runs MSMQ, so its queues can only be sent to";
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
        if (machine.isLoopback()
                || !machine.host().equalsIgnoreCase(name)
                || GUID.matcher(name).matches()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a member cannot be named " + machine + "; choose a name such as store-7, with --name");
        }
        return name;
    }
}
