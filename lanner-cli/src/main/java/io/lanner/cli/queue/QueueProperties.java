package io.lanner.cli.queue;

import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.Limits;
import io.lanner.core.Privacy;
import io.lanner.core.QueueOptions;
import io.lanner.gateway.json.Sizes;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BiFunction;

/** The options for what can be changed in a queue. */
final class QueueProperties {
    private final Argument<String> label;
    private final Argument<Long> quota;
    private final Argument<UUID> category;
    private final Argument<Integer> basePriority;
    private final Argument<Boolean> journal;
    private final Argument<Boolean> noJournal;
    private final Argument<Long> journalQuota;
    private final Argument<Duration> journalAge;
    private final Argument<Boolean> authenticate;
    private final Argument<Boolean> noAuthenticate;
    private final Argument<Privacy> privacy;

    QueueProperties(Syntax syntax) {
        label = syntax.option(
                "--label", "TEXT", "A description, of at most " + Limits.QUEUE_LABEL_CHARS + " characters.");
        quota = syntax.option(
                "--quota", "SIZE", Sizes::parseQuota, "The most that the queue may hold, such as 500MiB; or none.");
        category = syntax.option("--category", "GUID", Values::guid, "A tag of the application's own.");
        basePriority = syntax.option(
                "--base-priority",
                "N",
                text -> (int) Values.number(text, Short.MIN_VALUE, Short.MAX_VALUE),
                "MSMQ's base priority. It does not change the order in the queue.");
        journal = syntax.flag("--journal", "Keep a copy of each received message in PATH/journal$.");
        noJournal = syntax.flag("--no-journal", "Keep no more copies.");
        journalQuota = syntax.option(
                "--journal-quota",
                "SIZE",
                Sizes::parseQuota,
                "Past this, the oldest copies go; or none. Default: 1GiB.");
        journalAge =
                syntax.option("--journal-age", "DURATION", Values::duration, "How long a copy is kept. Default: 30d.");
        authenticate = syntax.flag("--authenticate", "Take only signed messages.");
        noAuthenticate = syntax.flag("--no-authenticate", "Take unsigned ones too.");
        privacy = syntax.option(
                "--privacy",
                "LEVEL",
                text -> Values.named(Privacy.class, text),
                "body takes only encrypted messages, and none takes no such. Default: optional.");
        syntax.exclusive(journal, noJournal);
        syntax.exclusive(authenticate, noAuthenticate);
    }

    QueueOptions addTo(QueueOptions options) {
        QueueOptions stated =
                journal.isGiven() || noJournal.isGiven() ? options.withJournal(journal.isGiven()) : options;
        stated = authenticate.isGiven() || noAuthenticate.isGiven()
                ? stated.withAuthenticate(authenticate.isGiven())
                : stated;
        stated = add(stated, privacy, QueueOptions::withPrivacy);
        stated = add(stated, label, QueueOptions::withLabel);
        stated = add(stated, quota, QueueOptions::withQuota);
        stated = add(stated, category, QueueOptions::withCategory);
        stated = add(stated, basePriority, QueueOptions::withBasePriority);
        stated = add(stated, journalQuota, QueueOptions::withJournalQuota);
        return add(stated, journalAge, QueueOptions::withJournalAge);
    }

    private static <T> QueueOptions add(
            QueueOptions options, Argument<T> argument, BiFunction<QueueOptions, T, QueueOptions> with) {
        argument.passTo(value -> with.apply(options, value));
        return argument.isGiven() ? with.apply(options, argument.get()) : options;
    }
}
