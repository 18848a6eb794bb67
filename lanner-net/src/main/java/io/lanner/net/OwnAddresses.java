package io.lanner.net;

import io.lanner.core.address.Machine;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Where other machines can dial this one. It looks again now and then, since a laptop's addresses change. */
public final class OwnAddresses implements Supplier<List<String>> {
    private static final int MOST = 8;
    private static final long FRESH_NS = 2_000_000_000L;

    private final InetSocketAddress bound;
    private List<String> found = List.of();
    private long foundNs;

    public OwnAddresses(InetSocketAddress bound) {
        this.bound = bound;
    }

    @Override
    public List<String> get() {
        if (found.isEmpty() || System.nanoTime() - foundNs > FRESH_NS) {
            List<InetAddress> hosts =
                    bound.getAddress().isAnyLocalAddress() ? ofInterfaces() : List.of(bound.getAddress());
            found = hosts.stream()
                    .map(host -> new Machine(NetUtil.toAddressString(host), bound.getPort()).toString())
                    .toList();
            foundNs = System.nanoTime();
        }
        return found;
    }

    private static List<InetAddress> ofInterfaces() {
        List<InetAddress> hosts = new ArrayList<>();
        try {
            for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
                if (each.isUp() && !each.isLoopback()) {
                    each.inetAddresses()
                            .filter(host -> !host.isLinkLocalAddress())
                            .forEach(hosts::add);
                }
            }
        } catch (SocketException interfacesAreChanging) {
            // The next look will see them.
        }
        hosts.sort(Comparator.comparing(host -> !(host instanceof Inet4Address)));
        return hosts.isEmpty()
                ? List.of(InetAddress.getLoopbackAddress())
                : hosts.subList(0, Math.min(MOST, hosts.size()));
    }
}
