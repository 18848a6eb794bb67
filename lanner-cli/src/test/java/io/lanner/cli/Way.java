package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.client.Session;
import io.lanner.client.TlsSettings;
import io.lanner.client.UrlDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One operation through one interface. */
interface Way {
    /** What it is called there, for the check that the table has every one. */
    List<String> covers(Scene scene);

    /** Makes what it acts on. */
    void prepare(Scene scene);

    /** Returns what it was told, or nothing if it was refused for who it is. Any other failure is thrown. With no token it shows no credential. */
    Optional<String> attempt(Scene scene, String user, String token) throws Exception;

    record CommandLine(String line) implements Way {
        @Override
        public List<String> covers(Scene scene) {
            return List.of("lanner " + line);
        }

        @Override
        public void prepare(Scene scene) {
            scene.fill(line);
        }

        @Override
        public Optional<String> attempt(Scene scene, String user, String token) {
            Run.Result result = scene.server
                    .run(user, token, scene.fill(line).split(" "))
                    .input("a line\n")
                    .result();
            if (result.status() == 1
                    && result.err()
                            .matches("(?s).*(no password was given|credential is wrong|lacks the right|may not ).*")) {
                return Optional.empty();
            }
            assertThat(result.status()).as(result.err()).isZero();
            return Optional.of(result.out());
        }
    }

    /** A method, a target, and perhaps JSON with single quotes. */
    record Http(String line) implements Way {
        @Override
        public List<String> covers(Scene scene) {
            return List.of(line.replace("{lease}/", "{id}/").replaceAll("(?s)^(\\w+ [^? ]+).*", "$1"));
        }

        @Override
        public void prepare(Scene scene) {
            scene.fill(line);
        }

        @Override
        public Optional<String> attempt(Scene scene, String user, String token)
                throws IOException, InterruptedException {
            String[] parts = scene.fill(line).replace('\'', '"').split(" ", 3);
            String[] headers = token.isEmpty() ? new String[0] : new String[] {"Authorization", "Bearer " + token};
            HttpResponse<String> answer =
                    scene.server.gateways.callWith(parts[0], parts[1], parts.length == 3 ? parts[2] : "", headers);
            if (List.of(401, 403).contains(answer.statusCode()) || answer.body().contains("is another credential's")) {
                return Optional.empty();
            }
            assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 204);
            return Optional.of(answer.body());
        }
    }

    /** Notices, and then one request. The Java API speaks only these, embedded or over TCP. */
    record Native(Function<Scene, List<Request>> requests) implements Way {
        @Override
        public List<String> covers(Scene scene) {
            return requests.apply(scene).stream()
                    .flatMap(request -> Stream.concat(
                            Stream.of(request),
                            request instanceof Request.Commit commit ? commit.operations().stream() : Stream.of()))
                    .map(each -> each.getClass().getName())
                    .toList();
        }

        @Override
        public void prepare(Scene scene) {
            List<Request> unused = requests.apply(scene);
        }

        @Override
        public Optional<String> attempt(Scene scene, String user, String token) throws IOException {
            List<Request> all = requests.apply(scene).stream()
                    .map(request -> as(user, request))
                    .toList();
            Request last = all.get(all.size() - 1);
            if (token.isEmpty()) {
                return withoutLogin(scene, all.get(0));
            }
            Session session = null;
            try {
                session = new Session(
                        new UrlDialer(scene.server.url("lanner"), user, token, TlsSettings.STANDARD), Duration.ZERO);
                for (Request notice : all.subList(0, all.size() - 1)) {
                    session.tell((Request.Notice) notice);
                }
                String reply = session.call(last, Reply.class).toString();
                // Nobody waits for an acknowledgment, so its refusal shows only in what is left.
                return last instanceof Request.Acknowledge
                                && scene.owner.queue(scene.get("queue")).info().count() > 0
                        ? Optional.empty()
                        : Optional.of(reply);
            } catch (MessageQueueException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.ACCESS_DENIED);
                return Optional.empty();
            } finally {
                if (session != null) {
                    session.close();
                }
            }
        }

        /** A message has to bear its sender's name. */
        private static Request as(String user, Request request) {
            if (request instanceof Request.Prepare prepare) {
                return new Request.Prepare(prepare.xid(), (Request.Commit) as(user, prepare.commit()));
            } else if (request instanceof Request.Stage stage) {
                return new Request.Stage(stage.transaction(), as(user, stage.operations()));
            }
            return request instanceof Request.Commit commit
                    ? new Request.Commit(commit.transaction(), commit.staged(), false, as(user, commit.operations()))
                    : request;
        }

        private static List<Operation> as(String user, List<Operation> operations) {
            return operations.stream()
                    .map(operation -> {
                        if (!(operation instanceof Operation.Send send)) {
                            return operation;
                        }
                        Envelope old = Envelope.decode(send.message());
                        return new Operation.Send(
                                send.path(),
                                send.upload(),
                                new Envelope(
                                                old.id(),
                                                0,
                                                0,
                                                false,
                                                0,
                                                old.terms(),
                                                Sender.of(user, false),
                                                Bytes.EMPTY,
                                                old.bodyLength(),
                                                old.properties(),
                                                old.inlineBody())
                                        .encode());
                    })
                    .toList();
        }

        private static Optional<String> withoutLogin(Scene scene, Request request) throws IOException {
            Encoder out = new Encoder(64);
            // A stranger's frame is too small for a part of a body.
            new Request.Frame(
                            1,
                            1,
                            request instanceof Request.Upload ? new Request.Upload(1, Bytes.EMPTY, true) : request)
                    .encode(out);
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), scene.server.port())) {
                socket.getOutputStream().write(out.bytes().toArray());
                Reply reply = Reply.Frame.decode(
                                new Decoder(Bytes.of(socket.getInputStream().readAllBytes())).getBytes())
                        .reply();
                return reply instanceof Reply.Failed failed && failed.code() == ErrorCode.ACCESS_DENIED
                        ? Optional.empty()
                        : Optional.of(reply.toString());
            }
        }
    }

    /** Through a link of the gateway's class of that name. */
    record Amqp(String kind, Use use) implements Way {
        interface Use {
            Object run(Connection connection, String queue) throws JMSException;
        }

        @Override
        public List<String> covers(Scene scene) {
            return List.of(("io.lanner.amqp." + kind.replace(" ", " io.lanner.amqp.")).split(" "));
        }

        @Override
        public void prepare(Scene scene) {}

        @Override
        public Optional<String> attempt(Scene scene, String user, String token) throws JMSException {
            try (Connection connection =
                    scene.server.gateways.jms(token.isEmpty() ? null : user, token.isEmpty() ? null : token)) {
                return Optional.ofNullable(use.run(connection, scene.get("queue")))
                        .map(Object::toString); // A browser hides its failure.
            } catch (JMSException e) {
                assertThat(e instanceof JMSSecurityException || e.getMessage().contains("lacks the right"))
                        .as(e.toString())
                        .isTrue();
                return Optional.empty();
            }
        }
    }
}
