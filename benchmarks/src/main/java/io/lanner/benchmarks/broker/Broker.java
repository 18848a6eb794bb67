package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;

/** One broker at one setting: how to launch it, and which client speaks to it. */
public interface Broker {
    /** As in the results and in {@code --only}. */
    String name();

    String setting();

    Endpoint.Client client();

    /** Writes its configuration and returns the processes to start, in order. The last is the broker itself. */
    List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException;

    /** Whether its output so far says that it accepts work. Fails if that shows it to be running untuned. */
    boolean isReady(String output) throws IOException;

    /** The same, set up to forward to the broker on that port, if that takes any setting up. */
    default Broker forwardingTo(int port) {
        return this;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
