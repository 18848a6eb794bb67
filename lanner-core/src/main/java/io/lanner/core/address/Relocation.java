package io.lanner.core.address;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import org.jspecify.annotations.Nullable;

/** Rewrites an address for use on another machine. One that names no machine stays as it is. */
public final class Relocation {
    private Relocation() {}

    /** The address of a queue of the same name on that machine. */
    public static String on(Machine machine, String address) {
        return on(machine, Address.parse(address)).toString();
    }

    /** A queue's address as its own machine would write it. */
    public static String asLocal(String address) {
        return on(Machine.DOT, address);
    }

    /** An address that was written on the named machine, with that name wherever it said "this one". */
    public static String fromAfar(String machine, String address) {
        try {
            Machine writer = new Machine(machine, 0);
            Address parsed = Address.parse(address);
            // A list may grow past its limit. That shows when it is used, so that its message can still be read.
            return parsed instanceof Address.Multiple list
                    ? AddressLists.write(list.members().stream()
                            .map(member -> fromAfar(writer, member))
                            .toList())
                    : fromAfar(writer, parsed).toString();
        } catch (Malformed e) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                    Quoting.quote(address) + " cannot be used on another machine: " + e.getMessage());
        }
    }

    /** Null for an address that does not name its machine. */
    public static @Nullable Machine machineOf(Address address) {
        return address instanceof Address.Named named
                ? named.machine()
                : address instanceof Address.SystemQueue system ? system.machine() : null;
    }

    private static Address fromAfar(Machine writer, Address address) {

        Machine named = machineOf(address);
        return named != null && named.isLoopback() && named.port() == 0 ? on(writer, address) : address;
    }

    private static Address on(Machine machine, Address address) {
        if (address instanceof Address.Named named) {
            return new Address.Named(machine, named.isPrivate(), named.name(), named.subqueue(), named.journal());
        }
        return address instanceof Address.SystemQueue system
                ? new Address.SystemQueue(machine, system.kind())
                : address;
    }
}
