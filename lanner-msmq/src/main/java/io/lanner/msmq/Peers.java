package io.lanner.msmq;

import io.lanner.msmq.binary.BinaryProtocol;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The machines that may connect and be dialled. Nothing else is. Thread-safe, and only {@link #refresh} waits. */
final class Peers {
    private final Map<String, Peer.One> byName = new LinkedHashMap<>();
    private final List<Peer.Range> ranges;
    private final Map<String, List<InetAddress>> addresses = new ConcurrentHashMap<>();
    private volatile Map<InetAddress, Peer.One> byAddress = Map.of();

    Peers(List<Peer> listed) {
        ranges = listed.stream()
                .filter(Peer.Range.class::isInstance)
                .map(Peer.Range.class::cast)
                .toList();
        for (Peer peer : listed) {
            if (peer instanceof Peer.One one) {
                byName.putIfAbsent(one.name(), one);
            }
        }
        refresh(true);
    }

    /** A name that does not resolve keeps its last addresses. */
    void refresh(boolean onlyLiterals) {
        Map<InetAddress, Peer.One> found = new LinkedHashMap<>();
        for (Peer.One peer : byName.values()) {
            List<InetAddress> now = onlyLiterals && Peer.literal(peer.at().host()) == null ? List.of() : peer.resolve();
            if (!now.isEmpty()) {
                addresses.put(peer.name(), now);
            }
            addresses.getOrDefault(peer.name(), List.of()).forEach(address -> found.putIfAbsent(address, peer));
        }
        byAddress = found;
    }

    /** Null unless it is listed. */
    @Nullable
    String nameOf(InetAddress address) {
        Peer.One peer = byAddress.get(address);
        return peer != null
                ? peer.name()
                : ranges.stream().anyMatch(range -> range.has(address)) ? NetUtil.toAddressString(address) : null;
    }

    boolean lists(String host) {
        InetAddress literal = Peer.literal(host);
        return byName.containsKey(host) || (literal != null && nameOf(literal) != null);
    }

    /** With port 0, for the binary protocol. Null unless it is listed and has an address; of several, IPv4 comes first. */
    @Nullable
    InetSocketAddress locate(String host, int port) {
        InetAddress literal = Peer.literal(host);
        Peer.One peer = byName.containsKey(host) || literal == null ? byName.get(host) : byAddress.get(literal);
        InetAddress address = !lists(host)
                ? null
                : literal != null && !byName.containsKey(host)
                        ? literal
                        : addresses.getOrDefault(host, List.of()).stream()
                                .findFirst()
                                .orElse(null);
        return address == null
                ? null
                : new InetSocketAddress(address, port != 0 ? port : peer == null ? BinaryProtocol.PORT : peer.port());
    }
}
