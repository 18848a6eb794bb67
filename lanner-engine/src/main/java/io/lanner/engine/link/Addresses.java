package io.lanner.engine.link;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Protocol;
import java.util.ArrayList;
import java.util.List;

/** Reads the addresses of machines, as people type them and as other machines tell them. */
public final class Addresses {
    private static final int MOST = 16;

    private Addresses() {}

    public static Machine parse(String text) {
        try {
            return Machine.parse(text);
        } catch (IllegalArgumentException e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "that is no machine's name or address; write it like store-7 or 10.0.0.7:18010",
                    e);
        }
    }

    /** Each in its standard form, with the usual port if it had none. */
    public static List<String> standard(List<String> typed) {
        if (typed.size() > MOST) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a machine has at most " + MOST + " addresses; give fewer");
        }
        List<String> addresses = new ArrayList<>();
        for (String text : typed) {
            Machine machine = parse(text);
            String host = machine.isDot() ? "localhost" : machine.host();
            addresses.add(new Machine(host, machine.port() == 0 ? Protocol.DEFAULT_PORT : machine.port()).toString());
        }
        return addresses;
    }
}
