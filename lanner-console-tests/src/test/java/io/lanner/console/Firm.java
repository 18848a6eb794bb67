package io.lanner.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.MessageQueue;
import io.lanner.PoisonMessageException;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.Sites;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.formats.BinaryMessageFormatter;
import io.lanner.formats.XmlMessageFormatter;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import io.lanner.trigger.Action;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Three machines in three sites on a bad morning: one is down, and there are dead letters, poison and a transaction in doubt. */
final class Firm implements AutoCloseable {
    static final String PASSWORD = "correct horse battery";

    public record Line(String article, int quantity) {}

    public record Order(String number, String customer, List<Line> lines) {}

    final Member office;
    final Member depot;
    final Member factory;

    Firm(Path directory) throws XAException {
        office = new Member(directory, "head-office");
        depot = new Member(directory, "depot");
        factory = new Member(directory, "factory");
        connect();
        fillQueues();
        failSome();
        staff();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }

    private void connect() {
        QueueManager owner = office.owner;
        Stream.of(depot, factory)
                .forEach(member -> member.owner.machines().join(owner.machines().invite()));
        Sites sites = owner.directory().sites();
        Stream.of("London", "Leeds", "Glasgow", "Dublin").forEach(sites::add);
        sites.link("London", "Leeds", 5);
        sites.link("Leeds", "Glasgow", 8);
        sites.link("London", "Glasgow", 20);
        sites.link("London", "Dublin", 40);
        Map.of("head-office", "London", "depot", "Leeds", "factory", "Glasgow")
                .forEach((machine, site) ->
                        owner.machines().set(machine, Optional.of(site), Optional.of(true), Optional.empty()));
        depot.owner.createQueue("picks", QueueOptions.transactional().withLabel("For the pickers"));
        factory.owner.createQueue("work-orders");
        owner.queue("depot/private$/picks").send("2 x kettle", "Pick A-1001");
        owner.queue("factory/private$/work-orders").send("first", "Work order 0");
        eventually(() -> assertThat(owner.status().outgoing()).isZero());
        factory.close();
        IntStream.rangeClosed(1, 37)
                .forEach(n -> owner.queue("factory/private$/work-orders").send("make " + n, "Work order " + n));
    }

    private void fillQueues() {
        QueueManager owner = office.owner;
        MessageQueue orders = owner.createQueue(
                "orders",
                QueueOptions.transactional().withLabel("From the web shop").withJournal(true));
        owner.inTransaction(tx -> IntStream.range(1001, 1141)
                .forEach(n -> orders.send(
                        orders.builder(order(n))
                                .label("Order A-" + n)
                                .correlationId("basket-" + 7 * n)
                                .header("channel", "web")
                                .build(),
                        tx)));
        poison(orders);

        MessageQueue legacy = owner.createQueue(
                "./invoices",
                QueueOptions.defaults().withLabel("From the .NET back office").withQuota(64 << 20));
        legacy.withFormatter(new XmlMessageFormatter()).send(order(1), "Invoice as XML");
        legacy.withFormatter(new BinaryMessageFormatter()).send(order(2), "Invoice as .NET binary");
        legacy.send(new byte[] {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n', 0, 0, 0, 13}, "Scanned signature");
        owner.createQueue("refunds");
        owner.directory().lists().create("price-changes");
        Stream.of("depot/private$/picks", "factory/private$/work-orders")
                .forEach(queue -> owner.directory().lists().add("price-changes", queue));
        owner.triggers()
                .add(Trigger.of(
                                "tell-accounts",
                                "refunds",
                                new Rule(
                                        List.of(Condition.parse("label contains refund")),
                                        new Action.Run(List.of("/opt/shop/tell-accounts"))))
                        .withEnabled(false));
        new Connectors(owner)
                .add(
                        "refund-mail",
                        Kind.SMTP_IN,
                        "refunds",
                        Map.of(
                                Option.PORT,
                                List.of(Integer.toString(freePort())),
                                Option.RECIPIENT,
                                List.of("refunds@example.com")),
                        "");
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void poison(MessageQueue orders) {
        Map<String, String> reasons = Map.of(
                "Order A-1003",
                "no price for article K-3",
                "Order A-1053",
                "no price for article K-3",
                "Order A-1017",
                "customer C-729 is blocked");
        ListenerOptions these = ListenerOptions.defaults().withFilter(message -> reasons.containsKey(message.label()));
        try (Listener listener = orders.listen(these, (message, tx) -> {
            throw new PoisonMessageException(reasons.get(message.label()));
        })) {
            eventually(
                    () -> assertThat(orders.subqueue("poison").info().count()).isEqualTo(reasons.size()));
        }
        orders.receive();
    }

    private static Order order(int number) {
        return new Order(
                "A-" + number, "C-" + (number * 37 % 900), List.of(new Line("K-" + number % 50, 1 + number % 4)));
    }

    private void failSome() throws XAException {
        QueueManager owner = office.owner;
        IntStream.rangeClosed(1, 12)
                .forEach(n -> owner.queue("depot/private$/returns").send("parcel " + n, "Return R-" + n));
        MessageQueue refunds = owner.queue("refunds");
        IntStream.rangeClosed(1, 3)
                .forEach(n -> refunds.send(refunds.builder("9.99")
                        .label("Refund " + n)
                        .timeToBeReceived(Duration.ZERO)
                        .build()));
        eventually(() -> assertThat(owner.status().deadLetters()).isEqualTo(15));

        Xid xid = new Xid() {
            @Override
            public int getFormatId() {
                return 1;
            }

            @Override
            public byte[] getGlobalTransactionId() {
                return "billing-4711".getBytes(UTF_8);
            }

            @Override
            public byte[] getBranchQualifier() {
                return new byte[] {1};
            }
        };
        QueueXaResource resource = owner.xaResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        refunds.send("19.99", resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
    }

    private void staff() {
        QueueManager owner = office.owner;
        owner.users().add("auditor", Optional.of(PASSWORD), false);
        owner.groups().add("monitors", "auditor");
        owner.queue("orders").permissions().allow("auditor", Rights.PEEK);
        owner.users().add("web-shop", Optional.empty(), false);
        owner.queue("orders").permissions().allow("web-shop", Rights.SEND);
        owner.tokens().create("web-shop-1", "web-shop", Duration.ofDays(90), Map.of("orders", Rights.SEND));
    }

    @Override
    public void close() {
        Stream.of(factory, depot, office).forEach(Member::close);
    }
}
