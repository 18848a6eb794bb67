package io.lanner.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.lanner.ConnectOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.client.PemFiles;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.server.Setting;
import jakarta.jms.Connection;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.Test;

/** Each way in, and each feature that acts by itself, through a change of leader. */
class FollowingTest extends WithReplicas {
    @Test
    void httpIsRedirectedAmqpFailsOverAndOperatorsSeeEachReplica() throws Exception {
        replicas.flags.putAll(Map.of(Setting.HTTP_PORT, "0", Setting.AMQP_PORT, "0"));
        replicas.start(0, 1, 2);
        MessageQueue orders = connect(0).createQueue("orders");
        int leader = replicas.leader();
        int follower = (leader + 1) % 3;

        HttpResponse<String> redirected = get(httpUrl(follower) + "/api/status?on=");
        assertThat(redirected.statusCode()).isEqualTo(307);
        assertThat(redirected.headers().firstValue("Location")).contains(httpUrl(leader) + "/api/status?on=");
        assertThat(get(httpUrl(follower) + "/health").statusCode()).isEqualTo(503);
        assertThat(get(httpUrl(leader) + "/health").statusCode()).isEqualTo(200);

        String brokers = Stream.of(follower, leader, (leader + 2) % 3)
                .map(each -> "amqp://127.0.0.1:" + replicas.server(each).ports().get("amqpPort"))
                .collect(Collectors.joining(","));
        try (Connection amqp = new JmsConnectionFactory(
                        "owner", token(), "failover:(" + brokers + ")?failover.maxReconnectDelay=200")
                .createConnection()) {
            Session session = amqp.createSession();
            MessageProducer producer = session.createProducer(session.createQueue("orders"));
            producer.send(session.createTextMessage("before"));
            replicas.stop(leader);
            producer.send(session.createTextMessage("after"));
        }

        assertThat(orders.receiveBatch(10, WAIT))
                .extracting(message -> message.body(String.class))
                .containsExactly("before", "after");
        String gone = replicas.addresses.get(leader);
        Replicas.eventually(() -> assertThat(lanner(leader, "status"))
                .containsPattern(gone + " unreachable, \\d+ commits behind")
                .containsOnlyOnce(" leader, "));
        assertThat(get(httpUrl(replicas.leader()) + "/metrics").body())
                .contains("lanner_replica_state{replica=\"" + gone + "\",state=\"unreachable\"} 1")
                .containsPattern("lanner_replica_lag_commits\\{replica=\"" + gone + "\"} [1-9]");
        assertThat(lanner(leader, "replica", "hand-over", "--to", gone)).contains("cannot lead: it is unreachable");
    }

    private String httpUrl(int replica) {
        return "http://127.0.0.1:" + replicas.server(replica).ports().get("httpPort");
    }

    private HttpResponse<String> get(String url) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(url))
                                .header("Authorization", "Bearer " + token())
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void linksTriggersTimersAndPreparedTransactionsGoOnUnderEachLeader() throws Exception {
        List<String> posted = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        hook.start();
        keep((AutoCloseable) () -> hook.stop(0));
        replicas.start(0, 1, 2);
        QueueManager manager = connect(0);
        MessageQueue orders = manager.createQueue("orders", QueueOptions.transactional());
        manager.createQueue("alerts");
        assertThat(lanner(
                        0,
                        "trigger",
                        "add",
                        "alerting",
                        "alerts",
                        "--webhook",
                        "http://127.0.0.1:" + hook.getAddress().getPort()))
                .doesNotContain("lanner:");
        // It has no port, so every link is one that it has dialled.
        QueueManager till = keep(Embedded.open(
                home.resolve("till"),
                EmbeddedOptions.defaults().withName("till").withoutListener()));
        MessageQueue receipts = till.createQueue("receipts");
        Replicas.eventually(() -> assertThat(manager.status().replicas())
                .noneMatch(each -> each.clientAddress().isEmpty()));
        till.machines().join(manager.machines().invite());
        Xid xid = new Branch();
        QueueXaResource resource = manager.xaResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        orders.send("", "prepared", resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);

        for (int round = 0; round < 3; round++) {
            manager.queue("alerts")
                    .send(Message.builder()
                            .body("alert " + round)
                            .delay(Duration.ofMillis(200))
                            .build());
            String next = replicas.addresses.get((replicas.leader() + 1) % 3);
            Replicas.eventually(() ->
                    assertThat(lanner(0, "replica", "hand-over", "--to", next)).startsWith(next + " leads"));
            till.queue("store-7/private$/orders").send("", "order " + round);
            assertThat(orders.receive(WAIT)).get().extracting(Message::label).isEqualTo("order " + round);
            manager.queue("till/private$/receipts").send("", "receipt " + round);
            assertThat(receipts.receive(WAIT)).get().extracting(Message::label).isEqualTo("receipt " + round);
        }

        manager.users().add("clerk", Optional.empty(), false);
        URI url =
                URI.create("lanner://127.0.0.1:" + replicas.server(0).address().getPort());
        QueueManager clerk = keep(QueueManager.connect(
                url, ConnectOptions.defaults().withToken(manager.tokens().create("clerk", "clerk", WAIT))));
        assertThatThrownBy(() -> clerk.handOver("")).hasMessageContaining("hand the lead to another replica");
        resource.commit(xid, false);
        assertThat(drain(orders)).containsExactly("prepared");
        assertThat(drain(receipts)).isEmpty();
        Replicas.eventually(() -> assertThat(posted).containsExactly("alert 0", "alert 1", "alert 2"));
    }

    private record Branch() implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }

    @Test
    void overTlsOneFileVouchesForEveryReplica() throws IOException {
        replicas.flags.put(Setting.BIND, "0.0.0.0");
        replicas.start(0, 1, 2);
        int leader = replicas.leader();
        int follower = (leader + 1) % 3;
        URI url = URI.create(
                "lanners://127.0.0.1:" + replicas.server(follower).address().getPort());
        ConnectOptions owner = ConnectOptions.defaults().withCredential("owner", token());
        Path all = replicas.data(follower).resolve("replicas.crt");
        Replicas.eventually(() -> assertThat(PemFiles.certificatesIn(all)).hasSize(3));

        assertThatThrownBy(() -> QueueManager.connect(
                        url, owner.withTrust(replicas.data(follower).resolve("tls.crt"))))
                .hasMessageContaining("a copy of its replicas.crt");
        MessageQueue orders =
                keep(QueueManager.connect(url, owner.withTrust(all))).createQueue("orders");
        orders.send("", "before");
        replicas.stop(leader);
        assertThat(drain(orders)).containsExactly("before");
    }
}
