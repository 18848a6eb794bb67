package io.lanner.replicas;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What lies between replicas that are processes. Each is given a SOCKS proxy of its own, so the two ends of every connection are known, and
 * bytes can be held up in one direction, as a network that drops packets would. It connects to the replicas' ports and to nothing else.
 */
final class Network implements AutoCloseable {
    private record Way(int from, int to) {}

    private final List<Integer> replicaPorts;
    private final List<ServerSocket> proxies = new ArrayList<>();
    private final Set<Way> cut = new HashSet<>();

    Network(List<Integer> replicaPorts) throws IOException {
        this.replicaPorts = replicaPorts;
        for (int replica = 0; replica < replicaPorts.size(); replica++) {
            ServerSocket proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
            proxies.add(proxy);
            int from = replica;
            inBackground(() -> {
                while (true) {
                    Socket near = proxy.accept();
                    inBackground(() -> serve(from, near));
                }
            });
        }
    }

    List<String> javaOptions(int replica) {
        return List.of(
                "-DsocksProxyHost=127.0.0.1",
                "-DsocksProxyPort=" + proxies.get(replica).getLocalPort(),
                "-DsocksNonProxyHosts=");
    }

    synchronized void cut(int from, int to) {
        cut.add(new Way(from, to));
    }

    synchronized void heal() {
        cut.clear();
        notifyAll();
    }

    private synchronized void awaitOpen(Way way) throws InterruptedException {
        while (cut.contains(way)) {
            wait();
        }
    }

    /** RFC 1928, for an IPv4 address and without a login. */
    private void serve(int from, Socket near) throws IOException, InterruptedException {
        try (near;
                Socket far = new Socket(Proxy.NO_PROXY)) {
            DataInputStream in = new DataInputStream(near.getInputStream());
            in.skipNBytes(in.readUnsignedShort() & 0xFF);
            near.getOutputStream().write(new byte[] {5, 0});
            in.skipNBytes(8);
            int to = replicaPorts.indexOf(in.readUnsignedShort());
            awaitOpen(new Way(from, to));
            far.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), replicaPorts.get(to)));
            near.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
            inBackground(() -> carry(far, near, new Way(to, from)));
            carry(near, far, new Way(from, to));
        }
    }

    private void carry(Socket source, Socket target, Way way) throws IOException, InterruptedException {
        try (source;
                target) {
            target.setTcpNoDelay(true);
            byte[] buffer = new byte[64 << 10];
            for (int count = 0; count >= 0; ) {
                target.getOutputStream().write(buffer, 0, count);
                count = source.getInputStream().read(buffer);
                awaitOpen(way);
            }
        }
    }

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    private static void inBackground(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException connectionEnded) {
                // Both sockets are closed by now.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        heal();
        for (ServerSocket proxy : proxies) {
            proxy.close();
        }
    }
}
