package io.lanner.cli.send;

import io.lanner.MessageBuilder;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.AcknowledgeType;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.Set;

/** The options that say what queue managers are to do about a message: its timers, acknowledgments, copies and protection. */
final class TermOptions {
    private final Argument<Duration> reach;
    private final Argument<Duration> receive;
    private final Argument<Duration> delay;
    private final Argument<String> administrationQueue;
    private final Argument<Set<AcknowledgeType>> acknowledge;
    private final Argument<Boolean> journal;
    private final Argument<Boolean> deadLetter;
    private final Argument<Boolean> noDeadLetter;
    private final Argument<Boolean> sign;
    private final Argument<Boolean> encrypt;
    private final Argument<Boolean> trace;

    TermOptions(Syntax syntax) {
        reach = syntax.option(
                "--time-to-reach-queue",
                "DURATION",
                Values::duration,
                "How long it may wait for another machine. Default: no limit.");
        receive = syntax.option(
                "--time-to-be-received",
                "DURATION",
                Values::duration,
                "How long it may go unreceived. Default: no limit.");
        delay = syntax.option("--delay", "DURATION", Values::duration, "Keep it from receivers for this long.");
        administrationQueue = syntax.option("--admin-queue", "PATH", "Where acknowledgments go.");
        acknowledge = syntax.option(
                "--acknowledge",
                "KINDS",
                Values::acknowledgeTypes,
                "Which to send, with commas between: positive-arrival, positive-receive, negative-arrival, negative-receive; or full-reach-queue, full-receive, all. Default with --admin-queue: full-receive.");
        journal = syntax.flag("--journal", "Keep a copy in ./journal$ once it is delivered.");
        deadLetter = syntax.flag("--dead-letter", "Make it a dead letter also if it is purged, or its queue deleted.");
        noDeadLetter = syntax.flag("--no-dead-letter", "Drop it if it expires or is refused.");
        sign = syntax.flag("--sign", "Sign it as it leaves this machine.");
        encrypt = syntax.flag("--encrypt", "Encrypt its body to its queue's machine, before it is stored here.");
        trace = syntax.flag("--trace", "Report its way to another machine in this one's report queue.");
        syntax.exclusive(deadLetter, noDeadLetter);
    }

    void addTo(MessageBuilder builder) {
        if (acknowledge.isGiven() && !administrationQueue.isGiven()) {
            throw Failure.usage("--acknowledge needs --admin-queue, where the acknowledgments go");
        }
        reach.passTo(builder::timeToReachQueue);
        receive.passTo(builder::timeToBeReceived);
        delay.passTo(builder::delay);
        administrationQueue.passTo(path -> builder.administrationQueue(path)
                .acknowledge(acknowledge.value().orElse(AcknowledgeType.FULL_RECEIVE)));
        builder.useJournalQueue(journal.isGiven())
                .useAuthentication(sign.isGiven())
                .useEncryption(encrypt.isGiven())
                .useTracing(trace.isGiven());
        if (deadLetter.isGiven() || noDeadLetter.isGiven()) {
            builder.useDeadLetterQueue(deadLetter.isGiven());
        }
    }
}
