package io.lanner.benchmarks.standin;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Map;

/** Serves the loopback port that is its only argument, on one thread and with no disk. */
public final class StandInMain {
    private StandInMain() {}

    public static void main(String[] args) throws IOException {
        Map<ByteBuffer, Peer.Queue> queues = new HashMap<>();
        Selector selector = Selector.open();
        ServerSocketChannel server = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        System.out.println("ready");
        while (true) {
            selector.select();
            for (SelectionKey key : selector.selectedKeys()) {
                if (!(key.attachment() instanceof Peer peer)) {
                    SocketChannel socket = server.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
                    socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, new Peer(socket, queues));
                } else if (!peer.read()) {
                    peer.leave();
                    key.channel().close();
                }
            }
            selector.selectedKeys().clear();
            for (SelectionKey key : selector.keys()) {
                if (key.isValid() && key.attachment() instanceof Peer peer) {
                    key.interestOps(SelectionKey.OP_READ | (peer.flush() ? 0 : SelectionKey.OP_WRITE));
                }
            }
        }
    }
}
