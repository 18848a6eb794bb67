package io.lanner.msmq.srmp;

import io.lanner.engine.foreign.Transport;
import io.lanner.msmq.Station;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.TrustManager;

/** Takes and sends SRMP's requests. Receipts are requests too, so each end is both a server and a client. */
public final class SrmpProtocol {
    private static final String ROOT = "/msmq";
    private static final int IDLE_SECONDS = 300;

    private final Station station;
    private final HttpClientAgent client;
    private final Receipts receipts;
    private final Map<HttpConnection, InetAddress> connections = new HashMap<>();

    /** With nothing to trust, it trusts the JDK's authorities. */
    public SrmpProtocol(Station station, Optional<TrustManager> trust) {
        HttpClientOptions options =
                new HttpClientOptions().setConnectTimeout(Station.CONNECT_MS).setVerifyHost(true);
        trust.map(TrustOptions::wrap).ifPresent(options::setTrustOptions);
        this.station = station;
        this.client = station.vertx().createHttpClient(options);
        this.receipts = new Receipts(station, client);
    }

    /** Without TLS. It gives the port. */
    public Future<Integer> listen(InetSocketAddress address) {
        return station.vertx()
                .createHttpServer(new HttpServerOptions()
                        .setHttp2ClearTextEnabled(false)
                        .setIdleTimeout(IDLE_SECONDS)
                        .setHandle100ContinueAutomatically(true))
                .connectionHandler(this::accept)
                .exceptionHandler(brokenConnection -> {})
                .requestHandler(request -> {
                    if (!offer(request)) {
                        request.response()
                                .setStatusCode(404)
                                .end()
                                .onComplete(sent -> request.connection().close());
                    }
                })
                .listen(SocketAddress.inetSocketAddress(address))
                .map(HttpServer::actualPort);
    }

    private void accept(HttpConnection connection) {
        InetAddress address = Station.addressOf(connection.remoteAddress());
        if (station.admit(address) == null || !station.hasRoom(connections.values().stream(), address)) {
            connection.close();
        } else {
            connections.put(connection, address);
            connection.exceptionHandler(broken -> {}).closeHandler(nothing -> connections.remove(connection));
        }
    }

    /** Takes a request if it is SRMP from a listed machine, and says whether it has. For the thread of the request's server. */
    public boolean offer(HttpServerRequest request) {
        String uri = request.uri();
        boolean srmp = uri.regionMatches(true, 0, ROOT + "/", 0, ROOT.length() + 1)
                || uri.regionMatches(true, 0, ROOT + "\\", 0, ROOT.length() + 1);
        String peer = srmp ? station.admit(Station.addressOf(request.remoteAddress())) : null;
        if (peer != null) {
            new Reception(station, receipts, request, peer).begin();
        }
        return peer != null;
    }

    /** Any thread may call it. */
    public Transport.Shipment open(String destination, URI url, Transport.Listener listener) {
        SrmpShipment shipment = new SrmpShipment(station, destination, listener);
        station.execute(() -> Future.succeededFuture(url.toString())
                .map(Post.Target::of)
                .compose(target -> station.locate(target.host(), target.port())
                        .compose(address -> client.connect(new HttpConnectOptions()
                                .setServer(SocketAddress.inetSocketAddress(address))
                                .setHost(target.host())
                                .setPort(target.port())
                                .setSsl(target.https()))))
                .onSuccess(shipment::attach)
                .onFailure(shipment::onFailure));
        return shipment;
    }
}
