package io.lanner.cli.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.cli.Lanner;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.qpid.jms.JmsConnectionFactory;
import tools.jackson.databind.json.JsonMapper;

/** Each interface's way to send an account's next message, or to receive one. */
final class Ways {
    private static final Duration WAIT = Duration.ofSeconds(2);
    private static final int REMEMBERED_LEASES = 200_000;
    private static final int LEASES_AT_ONCE = 1000;
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private Ways() {}

    private static String next(Account account) {
        return account.bodyOf(account.sent() + 1);
    }

    private static String key(Account account) {
        return account.name + "-" + account.sent();
    }

    static Step javaSend(QueueManager manager, String address, Account account, UnaryOperator<MessageBuilder> options) {
        MessageQueue queue = manager.queue(address);
        return () -> manager.inTransaction(tx -> queue.send(
                options.apply(Message.builder().body(next(account).getBytes(UTF_8)))
                        .build(),
                tx));
    }

    static Step javaReceive(QueueManager manager, String address, Account account) {
        MessageQueue queue = manager.queue(address);
        return () -> {
            try (Transaction transaction = manager.begin()) {
                Optional<Message> message = queue.receive(WAIT, transaction);
                if (message.isPresent()) {
                    account.onDelivered(new String(message.get().bodyBytes(), UTF_8));
                    transaction.commit();
                    account.onRemoved();
                    message.get().releaseBody();
                }
            }
        };
    }

    static Step commandSend(Node node, String address, Account account) {
        return () -> command(node, next(account), "send", address, "--idempotency-key", key(account));
    }

    static Step commandReceive(Node node, Account account) {
        return () -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Exit exit = run(node, "", out, "receive", account.name, "--raw", "--timeout", "2s");
            if (exit == Exit.DONE) {
                account.onDelivered(out.toString(UTF_8));
                account.onRemoved();
            } else if (exit.status() != 3) {
                throw new IOException(out.toString(UTF_8));
            }
        };
    }

    static void command(Node node, String input, String... arguments) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (run(node, input, out, arguments) != Exit.DONE) {
            throw new IOException(out.toString(UTF_8));
        }
    }

    /** By URL, since with a directory a command would open it itself while the server is down. */
    private static Exit run(Node node, String input, ByteArrayOutputStream out, String... arguments)
            throws IOException {
        return Lanner.run(
                List.of(arguments),
                new Shell(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new Output(out),
                        new PrintStream(out, true, UTF_8),
                        Map.of("LANNER_URL", "lanner://127.0.0.1:" + node.port, "LANNER_PASSWORD", node.token()),
                        "",
                        (question, secret) -> Optional.empty()));
    }

    static Step httpSend(Node node, String address, Account account) {
        return () -> call(post(node, "messages?queue=" + URLEncoder.encode(address, UTF_8))
                .header("Idempotency-Key", key(account))
                .POST(HttpRequest.BodyPublishers.ofString(next(account))));
    }

    static Step httpReceive(Node node, Account account) {
        return () -> {
            HttpResponse<String> answer = call(post(node, "receive?timeout=2s&lease=10m&queue=" + account.name));
            if (answer.statusCode() == 200) {
                account.onDelivered(answer.body());
                call(post(
                        node,
                        "leases/" + answer.headers().firstValue("Lanner-Lease").orElseThrow() + "/commit"));
                account.onRemoved();
            }
        };
    }

    /** Fills what a server remembers up to a limit, which at the soak's pace would look like a leak for hours: ended leases, and pages of keys. */
    static void fillMemories(Node node, QueueManager manager) {
        MessageQueue queue = manager.createQueue("warm-up");
        IntStream.range(0, REMEMBERED_LEASES / LEASES_AT_ONCE).parallel().forEach(round -> {
            List<String> leases = new ArrayList<>();
            try {
                for (int i = 0; i < LEASES_AT_ONCE; i++) {
                    queue.sendOnce(round + "-" + i, "");
                    leases.add(call(post(node, "receive?lease=1h&timeout=1m&queue=warm-up"))
                            .headers()
                            .firstValue("Lanner-Lease")
                            .orElseThrow());
                }
                call(post(node, "transactions")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                JsonMapper.shared().writeValueAsString(Map.of("leases", leases)))));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static HttpRequest.Builder post(Node node, String route) throws IOException {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.httpPort + "/api/" + route))
                .header("Authorization", "Bearer " + node.token())
                .POST(HttpRequest.BodyPublishers.noBody());
    }

    private static HttpResponse<String> call(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() >= 300) {
            throw new IOException(answer.body());
        }
        return answer;
    }

    static Step amqpSend(Node node, String address, Account account) {
        return overAmqp(node, context -> () -> {
            context.createProducer()
                    .send(context.createQueue(address), next(account).getBytes(UTF_8));
            try {
                context.commit();
            } catch (JMSRuntimeException e) {
                account.onDoubt();
                throw e;
            }
        });
    }

    static Step amqpReceive(Node node, Account account) {
        return overAmqp(node, context -> {
            JMSConsumer consumer = context.createConsumer(context.createQueue(account.name));
            return () -> {
                jakarta.jms.Message message = consumer.receive(WAIT.toMillis());
                if (message != null) {
                    account.onDelivered(
                            message instanceof BytesMessage
                                    ? new String(message.getBody(byte[].class), UTF_8)
                                    : message.getBody(String.class));
                    context.commit();
                    account.onRemoved();
                }
            };
        });
    }

    /** Keeps one connection until something fails on it. */
    private static Step overAmqp(Node node, Function<JMSContext, Step> opening) {
        return new Step() {
            private JMSContext context;
            private Step step;

            @Override
            public void take() throws Exception {
                try {
                    if (step == null) {
                        context = new JmsConnectionFactory(
                                        "owner",
                                        node.token(),
                                        "amqp://127.0.0.1:" + node.amqpPort + "?jms.prefetchPolicy.all=0")
                                .createContext(JMSContext.SESSION_TRANSACTED);
                        step = opening.apply(context);
                    }
                    step.take();
                } catch (Exception e) {
                    step = null;
                    if (context != null) {
                        context.close();
                    }
                    throw e;
                }
            }
        };
    }

    /** The connector knows a repeat by its Message-ID. */
    static Step mailSend(Node node, Account account) {
        java.util.Properties settings = new java.util.Properties();
        settings.putAll(Map.of(
                "mail.smtp.host",
                "127.0.0.1",
                "mail.smtp.port",
                Integer.toString(node.smtpPort),
                "mail.smtp.localhost",
                "localhost"));
        Session session = Session.getInstance(settings);
        return () -> {
            String mail =
                    "From: till@example.com\r\nTo: orders@example.com\r\nMessage-ID: <%s@example.com>\r\nContent-Transfer-Encoding: base64\r\n\r\n%s\r\n"
                            .formatted(
                                    key(account),
                                    Base64.getMimeEncoder()
                                            .encodeToString(next(account).getBytes(UTF_8)));
            MimeMessage message = new MimeMessage(session, new ByteArrayInputStream(mail.getBytes(UTF_8)));
            try (Transport transport = session.getTransport("smtp")) {
                transport.connect();
                transport.sendMessage(message, message.getAllRecipients());
            }
        };
    }
}
