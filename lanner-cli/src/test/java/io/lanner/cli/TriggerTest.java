package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.lanner.Message;
import io.lanner.server.duty.Supervisor;
import io.lanner.server.trigger.RunningTrigger;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TriggerTest extends ServedTest {
    private static final String HOSTILE = "$(touch pwned); --delete\r\nX-Admin: yes\r\n\r\n%0d é";

    private static final int ENDLESS = 0;

    private record Post(String path, Headers headers, String body) {}

    /** Appends its arguments, its label and its input to a file, after doing what the input says. */
    static final class Recorder {
        public static void main(String[] arguments) throws Exception {
            String body = new String(System.in.readAllBytes(), UTF_8);
            if (body.equals("hang")) {
                Thread.currentThread().join();
            }
            Files.writeString(
                    Path.of(arguments[0]),
                    arguments.length + "|" + System.getenv("LANNER_HEADER_PATH") + "|"
                            + System.getenv("LANNER_HEADER_ROLE") + "|" + body + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }

        private Recorder() {}
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private volatile int status = 204;
    private HttpServer web;
    private Supervisor runner;

    @BeforeEach
    void start() throws IOException {
        web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            posts.add(new Post(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", url("/elsewhere"));
            if (status == ENDLESS) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().flush();
                return;
            }
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        web.start();
        runner = RunningTrigger.superviseAll(host, Map.of());
    }

    @AfterEach
    void stop() {
        runner.close();
        web.stop(0);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + web.getAddress().getPort() + path;
    }

    private static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    private List<String> posted() {
        return posts.stream().map(post -> post.path() + " " + post.body()).toList();
    }

    @Test
    void eachRuleThatMatchesRunsInOrderAndAMessageThatMatchesNoneStays() {
        lanner(
                        "trigger",
                        "add",
                        "route",
                        "q",
                        "--when",
                        "label contains refund",
                        "--when",
                        "priority>=3",
                        "--webhook",
                        url("/refunds?key=secret"))
                .ok();
        lanner("trigger", "rule", "ROUTE", "--when", "header:Till = 7", "--webhook", url("/till"))
                .ok();
        lanner(
                        "trigger",
                        "rule",
                        "route",
                        "--when",
                        "body contains \" é\"",
                        "--when",
                        "app-specific != 1",
                        "--when",
                        "source = " + host.name(),
                        "--webhook",
                        url("/text"))
                .ok();
        runner.close();
        runner = RunningTrigger.superviseAll(host, Map.of());

        lanner("send", "q", "low", "--label", "refund", "--priority", "2").ok();
        lanner("send", "q", "both", "--label", "a refund", "--header", "Till=7").ok();
        lanner("send", "q", "x é").ok();

        eventually(() -> queue.info().count() == 1);
        assertThat(posted()).containsExactly("/refunds?key=secret both", "/till both", "/text x é");
        assertThat(queue.peek().deliveryCount()).isEqualTo(1);
        assertThat(lanner("trigger", "list").ok())
                .hasLineCount(4)
                .contains("label contains refund and priority>=3")
                .doesNotContain("secret");
    }

    @Test
    void aMessagesTextAddsNoHeaderToAWebhookAndARedirectIsNotFollowed() {
        status = 307;
        lanner("trigger", "add", "hook", "q", "--retries", "0", "--webhook", url("/in"))
                .ok();

        queue.send(Message.builder()
                .body(HOSTILE)
                .label(HOSTILE)
                .contentType(HOSTILE)
                .correlationId(HOSTILE)
                .header("Authorization", HOSTILE)
                .header(HOSTILE, "x")
                .build());

        assertThat(queue.subqueue("poison").peek().reason().orElseThrow()).contains("status 307");
        assertThat(posted()).containsExactly("/in " + HOSTILE);
        Headers headers = posts.get(0).headers();
        assertThat(headers.keySet())
                .allMatch(name -> name.matches("Lanner-[a-z-]+|Host|Content-type|Content-length|User-agent"));
        assertThat(URLDecoder.decode(headers.getFirst("Lanner-Label"), UTF_8)).isEqualTo(HOSTILE);
        assertThat(headers.getFirst("Content-Type")).isEqualTo("application/octet-stream");
    }

    @Test
    void aProgramGetsNoArgumentFromAMessageAndIsKilledWhenItsTimeIsUp() throws IOException {
        Path log = temporary.resolve("log");
        List<String> command = Run.java(Recorder.class, log.toString());
        manager.triggers()
                .add(Trigger.of("run", "q", Rule.always(new Action.Run(command)))
                        .withRetries(0));
        queue.send(Message.builder()
                .body(HOSTILE)
                .label(HOSTILE)
                .header("PATH", "/tmp")
                .header("role", "user")
                .header("ROLE", "admin")
                .build());
        eventually(() -> queue.info().count() == 0);
        assertThat(Files.readString(log)).isEqualTo("1|/tmp|null|" + HOSTILE + "\n");

        manager.createQueue("slow").send("hang");
        manager.triggers()
                .add(Trigger.of("slow", "slow", Rule.always(new Action.Run(command)))
                        .withRetries(0)
                        .withTimeout(Duration.ofMillis(300)));

        assertThat(manager.queue("slow;poison").peek().reason().orElseThrow()).contains("did not end within 300 ms");
        eventually(() -> ProcessHandle.current()
                .children()
                .noneMatch(child -> child.info().commandLine().orElse("").contains(log.toString())));
    }

    @Test
    void aTriggerThatHaltsSaysWhyAndGoesOnWhenItIsEnabled() {
        status = 500;
        lanner("trigger", "add", "strict", "q", "--transactional", "--halt", "--retries", "0", "--webhook", url("/"))
                .ok();
        queue.send("first");
        queue.send("second");
        eventually(() -> lanner("trigger", "list", "--json").ok().contains("status 500"));

        status = 200;
        lanner("trigger", "enable", "strict").ok();

        eventually(() -> queue.info().count() == 0);
        assertThat(posted()).containsExactly("/ first", "/ first", "/ second");
        assertThat(manager.triggers().list().get(0).problem()).isEmpty();
    }

    @Test
    void aPeekingTriggerKeepsItsPlaceUntilItIsRemoved() {
        queue.send("one");
        lanner("trigger", "add", "watch", "q", "--peek", "--webhook", url("/")).ok();
        eventually(() -> posts.size() == 1);
        runner.close();
        queue.send("two");
        runner = RunningTrigger.superviseAll(host, Map.of());
        eventually(() -> posts.size() == 2);
        runner.close();

        lanner("trigger", "remove", "watch").ok();
        lanner("trigger", "add", "watch", "q", "--peek", "--webhook", url("/")).ok();
        runner = RunningTrigger.superviseAll(host, Map.of());

        eventually(() -> posts.size() == 4);
        assertThat(posted()).containsExactly("/ one", "/ two", "/ one", "/ two");
    }

    @Test
    void mistakesAreRefusedWithTheirCause() {
        lanner("trigger", "add", "t", "typo", "--webhook", url("/")).fails(1, "no queue");
        lanner("trigger", "add", "t", "q").fails(2, "--exec or --webhook");
        lanner("trigger", "add", "t", "q", "--webhook", "file:///etc/passwd").fails(2, "http or https");
        lanner("trigger", "add", "t", "q", "--when", "colour = red", "--webhook", url("/"))
                .fails(2, "label, body");
        lanner("trigger", "add", "t", "q", "--when", "priority contains 3", "--webhook", url("/"))
                .fails(2, "whole number");
        lanner("trigger", "add", "t", "q", "--transactional", "--parallel", "2", "--webhook", url("/"))
                .fails(2, "one message at a time");
        lanner("trigger", "add", "t", "q", "--webhook", url("/")).ok();
        lanner("trigger", "add", "T", "q", "--webhook", url("/")).fails(1, "already");
        lanner("trigger", "disable", "other").fails(1, "no trigger");
    }

    @Test
    void anAnswerThatNeverEndsFailsAtTheTimeout() {
        status = ENDLESS;
        lanner("trigger", "add", "t", "q", "--retries", "0", "--timeout", "300ms", "--webhook", url("/"))
                .ok();

        queue.send("order");

        assertThat(queue.subqueue("poison").peek().reason().orElseThrow()).contains("not answered within 300 ms");
    }
}
