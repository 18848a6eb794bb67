package io.lanner.msmq;

import io.lanner.core.address.Machine;
import io.lanner.msmq.binary.BinaryProtocol;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of the list of MSMQ machines. */
public sealed interface Peer {
    /**
     * One machine.
     *
     * @param name what queues' addresses call it, in lower case
     * @param at its host, and its port for the binary protocol
     */
    record One(String name, Machine at) implements Peer {
        /** It may wait for a name server. Empty if that has no answer. */
        List<InetAddress> resolve() {
            try {
                return List.of(InetAddress.getAllByName(at.host()));
            } catch (UnknownHostException e) {
                return List.of();
            }
        }

        int port() {
            return at.port() == 0 ? BinaryProtocol.PORT : at.port();
        }
    }

    /** All in a network. They go by their addresses. */
    record Range(IpSubnetFilterRule rule) implements Peer {
        boolean has(InetAddress address) {
            return rule.matches(new InetSocketAddress(address, 0));
        }
    }

    /** Reads {@code host}, {@code name=host:port} or {@code network/bits}, or throws an {@link IllegalArgumentException}. */
    static Peer parse(String text) {
        String[] range = text.split("/", -1);
        String[] named = text.split("=", -1);
        try {
            if (range.length == 2) {
                InetAddress network = literal(range[0]);
                int bits = Integer.parseInt(range[1]);
                if (network != null && bits >= Byte.SIZE) {
                    return new Range(new IpSubnetFilterRule(network, bits, IpFilterRuleType.ACCEPT));
                }
            } else if (named.length <= 2) {
                Machine name = Machine.parse(named[0].strip());
                Machine at = Machine.parse(named[named.length - 1].strip());
                if (!name.isDot() && !at.isDot() && (named.length == 1 || name.port() == 0)) {
                    return new One(name.host(), at);
                }
            }
        } catch (IllegalArgumentException malformed) {
            // The same advice serves every mistake.
        }
        throw new IllegalArgumentException("'" + text
                + "' is no machine; write it like till-3, till-3=10.0.0.7, or 10.0.0.0/24 with at least 8 bits");
    }

    /** Null for a name. */
    static @Nullable InetAddress literal(String host) {
        return NetUtil.createInetAddressFromIpAddressString(host);
    }
}
