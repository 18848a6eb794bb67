package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;

/**
 * Every way to send to {@code q}, to receive from it and to move on to {@code moved}, over both gateways at once. Each has a
 * thread, writes to the ledger what it is told, and goes on until the server is killed.
 */
final class Traffic {
    private static final int MOST_AT_ONCE = 8;
    private static final int PIPELINED = 50;
    private static final int WAIT_MS = 100;

    private interface Client {
        void run(String name, Random random) throws Exception;
    }

    private final Gateways server;
    private final Ledger ledger;
    private final Random seeds;
    private final Map<String, Integer> confirmations = new ConcurrentHashMap<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean doomed;
    private volatile boolean dead;

    Traffic(Gateways server, Ledger ledger, Random seeds) {
        this.server = server;
        this.ledger = ledger;
        this.seeds = seeds;
        start("amqp-send", (name, random) -> sendOverAmqp(name, random, false));
        start("amqp-transaction", (name, random) -> sendOverAmqp(name, random, true));
        start("amqp-pipeline", (name, random) -> pipelineOverAmqp(name));
        start("amqp-acknowledge", this::acknowledgeOverAmqp);
        start("amqp-receive", (name, random) -> commitOverAmqp(name, random, false));
        start("amqp-move", (name, random) -> commitOverAmqp(name, random, true));
        start("http-send", (name, random) -> sendOverHttp(name));
        start("http-batch", this::batchOverHttp);
        start("http-receive", (name, random) -> commitOverHttp(name, false));
        start("http-move", (name, random) -> commitOverHttp(name, true));
    }

    /** Strikes that many confirmations after every client has had one. No client may fail before. */
    void killAfter(int more, Process process) throws InterruptedException {
        try {
            awaitConfirmations(counts -> !counts.containsValue(0));
            int enough = sum(confirmations) + more;
            awaitConfirmations(counts -> sum(counts) >= enough);
        } finally {
            doomed = true;
            SpawningTest.kill(process);
            dead = true;
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(failures).isEmpty();
    }

    private void awaitConfirmations(Predicate<Map<String, Integer>> condition) {
        await().pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofMinutes(1))
                .until(() -> Map.copyOf(confirmations), counts -> !failures.isEmpty() || condition.test(counts));
    }

    private static int sum(Map<String, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    private void start(String name, Client client) {
        Random random = new Random(seeds.nextLong());
        Thread thread = new Thread(
                () -> {
                    try {
                        client.run(name, random);
                    } catch (Exception | AssertionError e) {
                        if (!doomed || e instanceof AssertionError) {
                            failures.add(e);
                        }
                    }
                },
                name);
        confirmations.put(name, 0);
        threads.add(thread);
        thread.start();
    }

    private void confirmed(String name) {
        confirmations.merge(name, 1, Integer::sum);
    }

    private void sendOverAmqp(String name, Random random, boolean transacted) throws JMSException {
        try (Connection connection = server.jms()) {
            Session session = connection.createSession(transacted, Session.AUTO_ACKNOWLEDGE);
            MessageProducer producer = session.createProducer(session.createQueue("q"));
            while (!dead) {
                List<String> bodies = ledger.draft(name, transacted ? 1 + random.nextInt(MOST_AT_ONCE) : 1);
                for (String body : bodies) {
                    producer.send(session.createTextMessage(body));
                }
                if (transacted) {
                    session.commit();
                }
                ledger.onAcknowledged(bodies);
                confirmed(name);
            }
        }
    }

    private void pipelineOverAmqp(String name) throws JMSException, InterruptedException {
        try (Connection connection = server.jms()) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(session.createQueue("q"));
            Semaphore window = new Semaphore(PIPELINED);
            while (!dead) {
                if (!window.tryAcquire(WAIT_MS, TimeUnit.MILLISECONDS)) {
                    continue;
                }
                List<String> bodies = ledger.draft(name, 1);
                producer.send(session.createTextMessage(bodies.get(0)), new CompletionListener() {
                    @Override
                    public void onCompletion(Message message) {
                        ledger.onAcknowledged(bodies);
                        confirmed(name);
                        window.release();
                    }

                    @Override
                    public void onException(Message message, Exception e) {
                        if (!doomed) {
                            failures.add(e);
                        }
                    }
                });
            }
        }
    }

    /** Nothing answers an acknowledgment but the close, and the client hides a close that failed. */
    private void acknowledgeOverAmqp(String name, Random random) throws JMSException {
        while (!doomed) {
            List<String> bodies = new ArrayList<>();
            try (Connection connection = server.jms()) {
                Session session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
                MessageConsumer consumer = session.createConsumer(session.createQueue("q"));
                Message message;
                for (int left = random.nextInt(MOST_AT_ONCE);
                        left >= 0 && (message = consumer.receive(WAIT_MS)) != null;
                        left--) {
                    String body = deliver(message);
                    ledger.beforeRemoval(body);
                    message.acknowledge();
                    bodies.add(body);
                }
            }
            if (!doomed && !bodies.isEmpty()) {
                ledger.onRemoved(bodies);
                confirmed(name);
            }
        }
    }

    private void commitOverAmqp(String name, Random random, boolean moves) throws JMSException {
        try (Connection connection = server.jms()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(session.createQueue("q"));
            MessageProducer producer = session.createProducer(session.createQueue("moved"));
            while (!dead) {
                List<String> bodies = new ArrayList<>();
                Message message;
                for (int left = random.nextInt(MOST_AT_ONCE);
                        left >= 0 && (message = consumer.receive(WAIT_MS)) != null;
                        left--) {
                    String body = deliver(message);
                    bodies.add(body);
                    if (moves) {
                        producer.send(session.createTextMessage(body));
                    }
                }
                if (!bodies.isEmpty()) {
                    commit(name, bodies, moves, session::commit);
                }
            }
        }
    }

    private String deliver(Message message) throws JMSException {
        String body = message instanceof BytesMessage
                ? new String(message.getBody(byte[].class), UTF_8)
                : message.getBody(String.class);
        ledger.onDelivered(body);
        return body;
    }

    private void sendOverHttp(String name) throws Exception {
        while (!dead) {
            List<String> bodies = ledger.draft(name, 1);
            post("/api/messages?queue=q", bodies.get(0), 201);
            ledger.onAcknowledged(bodies);
            confirmed(name);
        }
    }

    private void batchOverHttp(String name, Random random) throws Exception {
        while (!dead) {
            List<String> bodies = ledger.draft(name, 1 + random.nextInt(MOST_AT_ONCE));
            List<?> messages = bodies.stream().map(body -> Map.of("body", body)).toList();
            post("/api/messages/batch?queue=q", json(Map.of("messages", messages)), 201);
            ledger.onAcknowledged(bodies);
            confirmed(name);
        }
    }

    private void commitOverHttp(String name, boolean moves) throws Exception {
        while (!dead) {
            HttpResponse<String> answer = post("/api/receive?queue=q&timeout=1m&lease=1h", "", 200);
            String lease = answer.headers().firstValue("Lanner-Lease").orElseThrow();
            ledger.onDelivered(answer.body());
            Map<String, ?> move = Map.of(
                    "leases", List.of(lease), "messages", List.of(Map.of("queue", "moved", "body", answer.body())));
            commit(
                    name,
                    List.of(answer.body()),
                    moves,
                    moves
                            ? () -> post("/api/transactions", json(move), 200)
                            : () -> post("/api/leases/" + lease + "/commit", "", 204));
        }
    }

    private interface Commit<E extends Exception> {
        void run() throws E;
    }

    private <E extends Exception> void commit(String name, List<String> bodies, boolean moves, Commit<E> commit)
            throws E {
        if (moves) {
            commit.run();
            ledger.onMoved(bodies);
        } else {
            bodies.forEach(ledger::beforeRemoval);
            commit.run();
            ledger.onRemoved(bodies);
        }
        confirmed(name);
    }

    private HttpResponse<String> post(String target, String body, int status) throws Exception {
        HttpResponse<String> answer = server.call("POST", target, body);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        return answer;
    }

    private static String json(Map<String, ?> value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
