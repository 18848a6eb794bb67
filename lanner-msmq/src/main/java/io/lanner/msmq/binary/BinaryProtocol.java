package io.lanner.msmq.binary;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Transport;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.datagram.DatagramSocket;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Accepts and dials sessions. But for {@link #open}, it is for its station's thread. */
public final class BinaryProtocol {
    public static final int PORT = 1801;
    private static final long CHECK_MS = 2000;

    private final Station station;
    private final NetClient client;
    private final Set<Session> sessions = new LinkedHashSet<>();
    private final Map<InetSocketAddress, Future<Session>> dialled = new HashMap<>();

    public BinaryProtocol(Station station) {
        this.station = station;
        this.client = station.vertx().createNetClient(new NetClientOptions().setConnectTimeout(Station.CONNECT_MS));
        station.vertx().setPeriodic(CHECK_MS, timer -> {
            long nowNs = System.nanoTime();
            List.copyOf(sessions).forEach(session -> session.checkTime(nowNs));
            sessions.removeIf(Session::isClosed);
            dialled.values().removeIf(BinaryProtocol::hasEnded);
        });
    }

    /** Gives the port. */
    public Future<Integer> listen(InetSocketAddress address) {
        return station.vertx()
                .createNetServer()
                .connectHandler(this::accept)
                .listen(SocketAddress.inetSocketAddress(address))
                .map(NetServer::actualPort);
    }

    private void accept(NetSocket socket) {
        InetAddress address = Station.addressOf(socket.remoteAddress());
        String peer = station.admit(address);
        sessions.removeIf(Session::isClosed);
        if (peer == null || !station.hasRoom(sessions.stream().map(session -> session.address), address)) {
            station.drop(socket);
        } else {
            sessions.add(new Session(station, socket, peer, address, false));
        }
    }

    /** Gives the port. */
    public Future<Integer> answerPings(InetSocketAddress address) {
        DatagramSocket socket = station.vertx().createDatagramSocket();
        socket.handler(datagram -> {
            try {
                if (station.admit(Station.addressOf(datagram.sender())) != null) {
                    Bytes answer = Ping.read(Bytes.of(datagram.data().getBytes()))
                            .answerOf(station.self())
                            .write();
                    socket.send(
                            Buffer.buffer(answer.toArray()),
                            datagram.sender().port(),
                            datagram.sender().hostAddress());
                }
            } catch (MalformedException noPing) {
                // There is nobody to tell.
            }
        });
        return socket.listen(address.getPort(), address.getAddress().getHostAddress())
                .map(open -> open.localAddress().port());
    }

    public Transport.Shipment open(String destination, Machine machine, Transport.Listener listener) {
        BinaryShipment shipment = new BinaryShipment(station, destination, listener);
        station.execute(() -> station.locate(machine.host(), 0)
                .compose(address -> sessionWith(machine.host(), address))
                .onSuccess(shipment::attach)
                .onFailure(failure -> listener.onBroken(String.valueOf(failure.getMessage()))));
        return shipment;
    }

    private Future<Session> sessionWith(String peer, InetSocketAddress address) {
        Future<Session> known = dialled.get(address);
        if (known == null || hasEnded(known)) {
            known = client.connect(SocketAddress.inetSocketAddress(address)).map(socket -> {
                Session session = new Session(station, socket, peer, address.getAddress(), true);
                sessions.add(session);
                return session;
            });
            dialled.put(address, known);
        }
        return known;
    }

    private static boolean hasEnded(Future<Session> session) {
        return session.failed() || (session.succeeded() && session.result().isClosed());
    }
}
