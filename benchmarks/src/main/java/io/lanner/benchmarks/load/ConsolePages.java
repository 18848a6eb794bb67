package io.lanner.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.MessageId;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times the requests that the console's pages make, on a short queue and then on a long one, and a search through the long one. */
final class ConsolePages {
    private static final int SHORT_QUEUE = 10_000;
    private static final int CALLS = 501;
    private static final int PAGE = 50;
    private static final String SEARCH = "search?queue=pages";

    private final Api api;
    private final MessageQueue queue;
    private final Bodies bodies;
    private final long warmMs;
    private final SplittableRandom random = new SplittableRandom(1);

    private ConsolePages(Api api, MessageQueue queue, Bodies bodies, long warmMs) {
        this.api = api;
        this.queue = queue;
        this.bodies = bodies;
        this.warmMs = warmMs;
    }

    static Fields run(Endpoint endpoint, Bodies bodies, int longQueue, Timing timing) throws IOException {
        try (QueueManager manager = QueueManager.connect(endpoint.dataDirectory())) {
            ConsolePages pages =
                    new ConsolePages(Api.of(endpoint), manager.ensureQueue("pages"), bodies, timing.warmMs());
            pages.measure(
                    "short",
                    SHORT_QUEUE); // Only warms up, or the short queue would look slow and flatter the long one.
            return pages.measure("short", SHORT_QUEUE).with(pages.measure("long", longQueue));
        }
    }

    private Fields measure(String name, int messages) {
        queue.purge();
        Bodies.Source source = bodies.source(0);
        MessageId first = Backlog.fill(
                queue,
                messages,
                number -> Message.builder()
                        .body(source.next())
                        .label("Order " + number + ".")
                        .build());
        long head = queue.peek().lookupId();
        String count = "\"count\":" + messages + ",";
        IntFunction<String> id = number ->
                URLEncoder.encode(new MessageId(first.incarnation(), first.counter() + number).toString(), UTF_8);
        return new Fields()
                .with(
                        name + "OverviewUs",
                        time(() -> has("status", "\"messages\":" + messages + ",")
                                && has("measures", count)
                                && has("queues", count)))
                .with(name + "FirstPageUs", time(() -> hasOrder(SEARCH, PAGE - 1)))
                .with(name + "LastPageUs", time(() -> hasOrder(SEARCH + "&before=end", messages - 1)))
                .with(
                        name + "AnyPageUs",
                        timeAny(messages, number -> hasOrder(SEARCH + "&after=" + (head + number - 1), number)))
                .with(
                        name + "ViewUs",
                        timeAny(
                                messages,
                                number -> hasOrder("message/view?queue=pages&lookupId=" + (head + number), number)))
                .with(
                        name + "ByIdUs",
                        timeAny(messages, number -> hasOrder(SEARCH + "&id=" + id.apply(number), number)))
                .with(
                        name + "ReasonsUs",
                        time(() ->
                                has("tally?queue=pages&examine=5000", "\"matched\":" + Math.min(messages, 5000) + ",")))
                .with(name + "SearchRate", searchRate(messages));
    }

    /** For a text that may be anywhere, and is only in the last message. */
    private double searchRate(int messages) {
        String label = "Order " + (messages - 1) + ".";
        Pattern next = Pattern.compile("\"next\":\"(\\d+)\"");
        long startNs = System.nanoTime();
        String answer = "\"next\":\"0\"";
        for (Matcher more = next.matcher(answer); more.find(); more.reset(answer)) {
            answer = api.get(SEARCH + "&contains="
                    + URLEncoder.encode(label, UTF_8).replace("+", "%20") + "&after=" + more.group(1));
        }
        if (!answer.contains(label)) {
            throw new IllegalStateException("the search did not find " + label);
        }
        return messages * 1e9 / (System.nanoTime() - startNs);
    }

    private double timeAny(int messages, IntPredicate request) {
        return time(() -> request.test(random.nextInt(messages)));
    }

    private double time(BooleanSupplier request) {
        return QueueDepth.medianUs(() -> request.getAsBoolean() ? 1 : 0, 1, warmMs, CALLS);
    }

    private boolean hasOrder(String request, int number) {
        return has(request, "Order " + number + ".");
    }

    private boolean has(String request, String text) {
        return api.get(request).contains(text);
    }
}
