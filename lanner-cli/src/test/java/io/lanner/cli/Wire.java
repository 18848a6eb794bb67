package io.lanner.cli;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A network path to a port on this machine, which a test can cut and mend. */
final class Wire implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new ArrayList<>();
    private int port;

    /** It leads nowhere at first. */
    Wire() throws IOException {
        inBackground(() -> {
            while (true) {
                join(entrance.accept());
            }
        });
    }

    String address() {
        return "127.0.0.1:" + entrance.getLocalPort();
    }

    synchronized void leadTo(int port) {
        this.port = port;
    }

    synchronized void cut() throws IOException {
        port = 0;
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
    }

    private synchronized void join(Socket near) throws IOException {
        if (port == 0) {
            near.close();
            return;
        }
        try {
            Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
            sockets.addAll(List.of(near, far));
            pump(near, far);
            pump(far, near);
        } catch (ConnectException down) {
            near.close();
        }
    }

    private static void pump(Socket from, Socket to) {
        inBackground(() -> {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                return from.getInputStream().transferTo(to.getOutputStream());
            }
        });
    }

    /** Each job ends with the exception of a closed socket. */
    private static void inBackground(Callable<?> job) {
        Thread thread = new Thread(new FutureTask<>(job));
        thread.setDaemon(true);
        thread.start();
    }
}
