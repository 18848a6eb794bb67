package io.lanner.replicas;

import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports that stay free while a replica changes roles: they lie below those that any system hands out to outgoing connections. */
public final class Ports {
    private static final int LOWEST = 20_000;
    private static final int COUNT = 12_000;

    /** Test processes that run side by side start far apart. */
    private static final AtomicInteger NEXT =
            new AtomicInteger((int) (ProcessHandle.current().pid() * 997 % COUNT));

    private Ports() {}

    public static int next() {
        while (true) {
            try (ServerSocket probe = new ServerSocket(LOWEST + NEXT.getAndIncrement() % COUNT)) {
                return probe.getLocalPort();
            } catch (IOException taken) {
                // The next may be free.
            }
        }
    }
}
