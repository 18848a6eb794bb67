package io.lanner.benchmarks.report;

import io.lanner.benchmarks.broker.StandIn;
import io.lanner.benchmarks.load.Features;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the table: a figure of Lanner's, and the ratio to a reference that it must reach.
 *
 * @param reference null for the same figure of the best peer
 */
record Target(String title, Figure figure, @Nullable Reference reference, Bound bound, double ratio) {
    enum Bound {
        AT_LEAST,
        AT_MOST
    }

    /** Where a figure is in the raw results. */
    record Figure(String row, String field) {}

    record Reference(String title, String broker, Figure figure) {}

    /** No more than a share of this can be asked for, whatever the peers do. */
    record Cap(Reference limit, double share) {}

    static final String LANNER = "lanner";
    static final List<String> PEERS = List.of("artemis", "rabbitmq");
    static final Reference FLOOR = new Reference("the floor", "machine", new Figure("limits", "floor"));
    static final Reference BANDWIDTH = new Reference("synced bandwidth", "machine", new Figure("limits", "syncedMiBs"));

    private static final Reference OWN_W3 = own("Lanner's W3", "W3", "rate");
    private static final Reference BARE_JVM = own("a bare JVM", "cli", "bareJvmMs");

    private static final Reference OWN_LISTENER = own("a plain listener", "handlers", "listener");
    private static final Reference BARE_POSTS =
            own("the JDK's client, with a sync after each", "handlers", "barePosts");

    private static final Reference BARE_COPY = own("copying and syncing the files", "copies", "bareCopyMiBs");

    static final List<Target> ALL = Stream.concat(
                    Stream.of(
                            rate("W1", "one synchronous sender", 2),
                            rate("W2", "16 synchronous senders, 4 receivers", 3),
                            rate("W3", "pipelined durable", 5),
                            rate("W4", "transactions of 100", 4),
                            rate("W5", "receive, send, commit", 2),
                            rate("W5x8", "eight of those at once", 3),
                            rate("W5calls", "as W5, without a listener", 2),
                            rate("W6", "express, pipelined", 6),
                            cost("W7 latency p50, µs", "W7", "p50Us", null, 0.5),
                            cost("W7 latency p99, µs", "W7", "p99Us", null, 0.5),
                            share(
                                    "W8 store-and-forward, messages/s",
                                    "W8",
                                    "rate",
                                    new Reference("Artemis's bridge", "artemis", new Figure("W8", "rate")),
                                    4),
                            againstQuorum("replicasW2", "16 synchronous senders, 4 receivers"),
                            againstQuorum("replicasW3", "pipelined durable"),
                            rate("amqpW1", "one synchronous sender", 2),
                            rate("amqpW2", "16 synchronous senders, 4 receivers", 2),
                            rate("amqpW3", "pipelined durable", 2),
                            againstArtemis("amqpW4", "transactions of 100"),
                            againstArtemis("amqpW5", "receive, send, commit"),
                            againstArtemis("amqpW5x8", "eight of those at once"),
                            rate("amqpW6", "not persistent", 2),
                            share(
                                    "HTTP, 16 connections posting, messages/s",
                                    "http",
                                    "rate",
                                    own("Lanner's W2", "W2", "rate"),
                                    0.5),
                            share(
                                    "W2 as a user with an access list, messages/s",
                                    "security",
                                    "userW2",
                                    own("the owner", "security", "ownerW2"),
                                    0.95),
                            share(
                                    "W3 as a user with an access list, messages/s",
                                    "security",
                                    "userW3",
                                    own("the owner", "security", "ownerW3"),
                                    0.95),
                            share(
                                    "W8 through a relay, messages/s",
                                    "relay",
                                    "relayed",
                                    own("straight", "relay", "straight"),
                                    0.5),
                            againstArtemis("XA", "receive, send, one-phase commit"),
                            againstArtemis("XA2", "the same in two phases"),
                            againstArtemis("XA2x8", "eight of those at once"),
                            cost("W9 launch to first message, ms", "W9", "firstMs", null, 0.5),
                            cost("W9 idle memory, MiB", "W9", "idleMiB", null, 1),
                            cost("W10 restart with a backlog, ms", "W10", "firstMs", null, 0.5),
                            cost("W10 memory with a backlog, MiB", "W10", "holdingMiB", null, 1),
                            cost("W10 memory after the restart, MiB", "W10", "restartedMiB", null, 1),
                            tenfold("restart, ms", "firstMs"),
                            tenfold("memory with the backlog, MiB", "holdingMiB"),
                            tenfold("memory after the restart, MiB", "restartedMiB"),
                            share("Embedded, MiB/s of bodies", "embedded", "bodyMiBs", BANDWIDTH, 0.6),
                            share("`send --lines`, messages/s", "cli", "sendRate", OWN_W3, 0.7),
                            share("`receive --all`, messages/s", "cli", "receiveRate", OWN_W3, 0.7),
                            dotNet("Send, 16 threads, 1 KiB", "SendSmall"),
                            dotNet("Receive, 16 threads, 1 KiB", "ReceiveSmall"),
                            dotNet("Send, 16 threads, 64 KiB", "SendLarge"),
                            dotNet("Receive, 16 threads, 64 KiB", "ReceiveLarge"),
                            dotNet("Send, one thread, 1 KiB", "SendAlone"),
                            dotNet("Receive, one thread, 1 KiB", "ReceiveAlone"),
                            connector("Bridge out", "bridge", "bridgeOut", "artemisSend"),
                            connector("Bridge in", "bridge", "bridgeIn", "artemisReceive"),
                            connector("Mail out", "mail", "smtpOut", "bareSmtp"),
                            connector("Mail in, SMTP", "mail", "smtpIn", "bareSmtp"),
                            connector("Mail in, IMAP", "mail", "imap", "bareImap"),
                            cost("`status`, ms", "cli", "statusMs", BARE_JVM, 6),
                            cost("One `send`, ms", "cli", "oneSendMs", BARE_JVM, 6),
                            format("XML written, 10 lines", "smallXmlWrite", "Woodstox alone", "smallBareWrite"),
                            format("XML read, 10 lines", "smallXmlRead", "Woodstox alone", "smallBareRead"),
                            format("XML written, 50,000 lines", "longXmlWrite", "Woodstox alone", "longBareWrite"),
                            format("XML read, 50,000 lines", "longXmlRead", "Woodstox alone", "longBareRead"),
                            format(
                                    "Binary written, 50,000 lines",
                                    "longBinaryWrite",
                                    "a tenth as many",
                                    "shortBinaryWrite"),
                            format("Binary read, 50,000 lines", "longBinaryRead", "a tenth as many", "shortBinaryRead"),
                            depth("Peek", "Peek"),
                            depth("Look-up by lookup id", "ByLookupId"),
                            depth("Look-up by id", "ById"),
                            depth("Look-up by correlation id", "ByCorrelationId"),
                            depth("Count", "Count"),
                            depth("Purge", "Purge"),
                            page("overview", "Overview"),
                            page("first page", "FirstPage"),
                            page("last page", "LastPage"),
                            page("any page", "AnyPage"),
                            page("one message", "View"),
                            page("search by id", "ById"),
                            page("first count by reason", "Reasons"),
                            copy("Export over TCP", "longExport", "longBareExport"),
                            copy("Export of text", "textExport", "textBareExport"),
                            copy("Export, embedded", "embeddedExport", "embeddedBareExport"),
                            copy("`export`", "commandExport", "longBareExport"),
                            share(
                                    "Export, messages/s",
                                    "copies",
                                    "longExportRate",
                                    own("a tenth as many", "copies", "shortExportRate"),
                                    0.5),
                            copy("Import over TCP", "longImport", "longBareImport"),
                            copy("Import of text", "textImport", "textBareImport"),
                            copy("Import, embedded", "embeddedImport", "embeddedBareImport"),
                            copy("`import`", "commandImport", "longBareImport"),
                            share(
                                    "Import, messages/s",
                                    "copies",
                                    "longImportRate",
                                    own("a tenth as many", "copies", "shortImportRate"),
                                    0.5),
                            share("Backup, MiB/s", "copies", "backupMiBs", BARE_COPY, 0.5),
                            share("`data backup`, MiB/s", "copies", "commandBackupMiBs", BARE_COPY, 0.5),
                            share("Restore with its check, MiB/s", "copies", "restoreMiBs", BARE_COPY, 0.5),
                            share("A listener, messages/s", "handlers", "listener", FLOOR, 0.5),
                            share("A listener with a filter, messages/s", "handlers", "filtered", OWN_LISTENER, 0.5),
                            share("A watcher, messages/s", "handlers", "watcher", OWN_LISTENER, 0.5),
                            share(
                                    "A listener in batches of 100, messages/s",
                                    "handlers",
                                    "batches",
                                    own("Lanner's W4", "W4", "rate"),
                                    0.5),
                            share("A player, one call in each, messages/s", "handlers", "player", OWN_LISTENER, 0.5),
                            share(
                                    "A player, 100 calls in each, messages/s",
                                    "handlers",
                                    "longPlayer",
                                    OWN_LISTENER,
                                    0.5),
                            share("A webhook trigger, messages/s", "handlers", "webhook", BARE_POSTS, 0.5),
                            share(
                                    "A peeking webhook trigger, messages/s",
                                    "handlers",
                                    "peekingWebhook",
                                    BARE_POSTS,
                                    0.5),
                            share(
                                    "A trigger that runs a program, messages/s",
                                    "handlers",
                                    "program",
                                    own("starting it alone", "handlers", "barePrograms"),
                                    0.5)),
                    Features.TITLES.entrySet().stream().map(each -> feature(each.getValue(), each.getKey())))
            .toList();

    private static Target rate(String row, String title, double ratio) {
        return share(row + " " + title + ", messages/s", row, "rate", null, ratio);
    }

    private static Target againstQuorum(String row, String title) {
        return share(
                row + " " + title + ", messages/s",
                row,
                "rate",
                new Reference("a three-node quorum queue", "rabbitmq", new Figure(row, "rate")),
                2);
    }

    /** RabbitMQ has no XA, and no transactions in AMQP 1.0. */
    private static Target againstArtemis(String row, String title) {
        return share(
                row + " " + title + ", messages/s",
                row,
                "rate",
                new Reference("artemis", "artemis", new Figure(row, "rate")),
                2);
    }

    private static Target share(String title, String row, String field, @Nullable Reference of, double ratio) {
        return new Target(title, new Figure(row, field), of, Bound.AT_LEAST, ratio);
    }

    private static Target cost(String title, String row, String field, @Nullable Reference of, double ratio) {
        return new Target(title, new Figure(row, field), of, Bound.AT_MOST, ratio);
    }

    private static Target dotNet(String title, String field) {
        return share(
                ".NET " + title + ", messages/s",
                "dotnet",
                "dotnet" + field,
                own("plain HTTP", "dotnet", "http" + field),
                0.7);
    }

    private static Target connector(String title, String row, String field, String bare) {
        return share(title + ", messages/s", row, field, own("its library alone", row, bare), 0.5);
    }

    private static Target tenfold(String title, String field) {
        return cost("W10x10 " + title, "W10x10", field, own("Lanner's W10", "W10", field), 2);
    }

    private static Target depth(String title, String call) {
        Reference shortQueue = own("10,000 messages", "depth", "short" + call + "Us");
        return cost(title + " on a long queue, µs", "depth", "long" + call + "Us", shortQueue, 2);
    }

    private static Target page(String title, String name) {
        return cost(
                "The console's " + title + " on a long queue, µs",
                "console",
                "long" + name + "Us",
                own("10,000 messages", "console", "short" + name + "Us"),
                2);
    }

    private static Target copy(String title, String name, String bare) {
        return share(
                title + ", messages/s", "copies", name + "Rate", own("Jackson alone", "copies", bare + "Rate"), 0.5);
    }

    private static Target format(String title, String field, String against, String theirs) {
        return share(title + ", lines/s", "formats", field, own(against, "formats", theirs), 0.5);
    }

    private static Target feature(String title, String name) {
        return cost(
                title + ", µs a message",
                "features",
                "long" + name + "Us",
                own("a tenth as many", "features", "short" + name + "Us"),
                2);
    }

    private static Reference own(String title, String row, String field) {
        return new Reference(title, LANNER, new Figure(row, field));
    }

    Optional<Cap> cap() {
        if (figure.row().startsWith("amqp")) {
            return Optional.of(new Cap(new Reference("the client's limit", StandIn.NAME, figure), 0.85));
        }
        return figure.row().equals("W1") ? Optional.of(new Cap(FLOOR, 0.8)) : Optional.empty();
    }

    boolean isMet(double ours, double theirs) {
        return bound == Bound.AT_LEAST ? ours >= ratio * theirs : ours <= ratio * theirs;
    }

    String goal() {
        String times = BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString();
        return (bound == Bound.AT_LEAST ? "≥ " : "≤ ") + times + "x";
    }
}
