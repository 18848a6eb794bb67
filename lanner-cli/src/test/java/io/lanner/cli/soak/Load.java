package io.lanner.cli.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.lanner.MessageBuilder;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/** A sender and a receiver for each way through the three machines, each on a thread of its own. */
final class Load {
    private static final int PAUSE_MS = 50;
    private static final int MOST_WAITING = 1000;

    final List<Account> accounts = new ArrayList<>();

    /** How often each thing was said by a call that failed. */
    final Map<String, Integer> refusals = new ConcurrentSkipListMap<>();

    private final List<Throwable> faults = new CopyOnWriteArrayList<>();
    private final List<Thread> senders = new ArrayList<>();
    private final Map<Node, QueueManager> managers;
    private volatile boolean sending = true;

    /** The depot takes part in every way, since it is the one whose resources no kill gives back. */
    Load(Node shop, Node hub, Node depot, Map<Node, QueueManager> managers, QueueManager till) throws IOException {
        this.managers = managers;
        for (List<Node> ends : List.of(List.of(shop, depot), List.of(depot, hub), List.of(hub, shop))) {
            Node from = ends.get(0);
            Node to = ends.get(1);
            Account account = open("java-http-" + from.name, to);
            run(
                    account,
                    Ways.javaSend(from.connect(), at(to, account), account, same -> same),
                    Ways.httpReceive(to, account));
            account = open("http-amqp-" + from.name, to);
            run(account, Ways.httpSend(from, at(to, account), account), Ways.amqpReceive(to, account));
            account = open("amqp-command-" + from.name, to);
            run(account, Ways.amqpSend(from, at(to, account), account), Ways.commandReceive(to, account));
            account = open("command-java-" + from.name, to);
            run(
                    account,
                    Ways.commandSend(from, at(to, account), account),
                    Ways.javaReceive(to.connect(), account.name, account));
        }
        for (Node node : List.of(hub, depot)) {
            Account account = open("delayed-" + node.name, node);
            java(
                    account,
                    node.connect(),
                    account.name,
                    message -> message.delay(Duration.ofMillis(700)),
                    node,
                    account.name);
            account = open("expiring-" + node.name, node);
            java(
                    account,
                    node.connect(),
                    account.name,
                    message -> message.timeToBeReceived(Duration.ofMillis(700)),
                    node,
                    "./xactdeadletter$");
            account = open("mail-" + node.name, node);
            Ways.command(
                    node,
                    "",
                    "connector",
                    "add",
                    "inbox",
                    "smtp-in",
                    "--queue",
                    account.name,
                    "--port",
                    Integer.toString(node.smtpPort),
                    "--recipient",
                    "orders@example.com");
            run(account, Ways.mailSend(node, account), Ways.javaReceive(node.connect(), account.name, account));
            account = open("embedded-trigger-" + node.name, node);
            trigger(node, account);
            send(account, Ways.javaSend(till, at(node, account), account, same -> same));
        }
        Account account = open("remote-read", hub);
        java(account, depot.connect(), at(hub, account), same -> same, depot, at(hub, account));
        account = open("msmq-binary", depot);
        java(
                account,
                shop.connect(),
                "DIRECT=OS:" + depot.alias() + "/private$/" + account.name,
                same -> same,
                depot,
                account.name);
        account = open("srmp", shop);
        java(
                account,
                depot.connect(),
                "DIRECT=" + shop.srmpUrl() + "/msmq/private$/" + account.name,
                same -> same,
                shop,
                account.name);
    }

    private Account open(String name, Node home) {
        managers.get(home)
                .createQueue(name, QueueOptions.transactional())
                .permissions()
                .allow("msmq", Rights.SEND);
        Account account = new Account(name);
        accounts.add(account);
        return account;
    }

    private static String at(Node node, Account account) {
        return node.name + "/private$/" + account.name;
    }

    private void java(
            Account account,
            QueueManager sender,
            String address,
            UnaryOperator<MessageBuilder> options,
            Node reader,
            String source) {
        run(
                account,
                Ways.javaSend(sender, address, account, options),
                Ways.javaReceive(reader.connect(), source, account));
    }

    private void trigger(Node node, Account account) throws IOException {
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            if (exchange.getRequestHeaders().getFirst("Lanner-Delivery-Count").equals("1")) {
                account.onRemoved();
            }
            attempt(() -> account.onDelivered(body));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        hook.start();
        Ways.command(
                node,
                "",
                "trigger",
                "add",
                "hook",
                account.name,
                "--webhook",
                "http://127.0.0.1:" + hook.getAddress().getPort());
    }

    private void run(Account account, Step send, Step receive) {
        send(account, send);
        new Thread(() -> {
                    while (faults.isEmpty()) {
                        attempt(receive);
                    }
                })
                .start();
    }

    /** A send that failed is repeated until it is done, so none is left in doubt at the end. */
    private void send(Account account, Step send) {
        Thread thread = new Thread(() -> {
            for (boolean done = true; faults.isEmpty() && (sending || !done); pause(PAUSE_MS)) {
                if (account.waiting() < MOST_WAITING) {
                    done = attempt(send);
                    if (done) {
                        account.onSent();
                    }
                }
            }
        });
        senders.add(thread);
        thread.start();
    }

    private boolean attempt(Step step) {
        try {
            step.take();
            return true;
        } catch (Exception e) {
            String said =
                    e.toString().replaceAll("[0-9a-f-]*\\d[0-9a-f-]*", "#").replaceAll("\\s+", " ");
            refusals.merge(said.substring(0, Math.min(200, said.length())), 1, Integer::sum);
            pause(200);
        } catch (AssertionError e) {
            faults.add(e);
        }
        return false;
    }

    private static void pause(int ms) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(ms));
    }

    void checkSound() {
        assertThat(faults).isEmpty();
    }

    void stopSending() throws InterruptedException {
        sending = false;
        for (Thread sender : senders) {
            sender.join(TimeUnit.MINUTES.toMillis(3));
            assertThat(sender.isAlive()).as("a sender is stuck").isFalse();
        }
    }
}
