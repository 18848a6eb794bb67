package io.lanner.core;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** What is asked of a queue. Immutable. Whatever is not stated is left to its default, or as it is. */
public final class QueueOptions {
    /** The quota of a queue that has none. */
    public static final long NO_QUOTA = Long.MAX_VALUE;

    private enum Setting {
        TRANSACTIONAL,
        LABEL,
        QUOTA,
        CATEGORY,
        BASE_PRIORITY,
        JOURNAL,
        JOURNAL_QUOTA,
        JOURNAL_AGE,
        AUTHENTICATE,
        PRIVACY
    }

    private final Map<Setting, Object> stated;

    private QueueOptions(Map<Setting, Object> stated) {
        this.stated = stated;
    }

    /** States nothing. A queue made with this has {@link QueueSettings#DEFAULTS}. */
    public static QueueOptions defaults() {
        return new QueueOptions(Map.of());
    }

    /** A queue that keeps strict commit order, ignores priorities and refuses express messages. */
    public static QueueOptions transactional() {
        return defaults().withTransactional(true);
    }

    public QueueOptions withTransactional(boolean transactional) {
        return with(Setting.TRANSACTIONAL, transactional);
    }

    public QueueOptions withLabel(String label) {
        return with(
                Setting.LABEL,
                Limits.checkLength(label, Limits.QUEUE_LABEL_CHARS, "the queue's label", ErrorCode.LABEL_TOO_LONG));
    }

    /** The most that the queue and its subqueues may hold, properties included; or {@link #NO_QUOTA}. */
    public QueueOptions withQuota(long bytes) {
        return with(Setting.QUOTA, checkQuota(bytes));
    }

    public QueueOptions withCategory(UUID category) {
        return with(Setting.CATEGORY, Objects.requireNonNull(category, "category"));
    }

    /** From -32768 to 32767. */
    public QueueOptions withBasePriority(int priority) {
        require(priority == (short) priority, "a base priority is from -32768 to 32767, and cannot be " + priority);
        return with(Setting.BASE_PRIORITY, priority);
    }

    /** Whether to keep a copy of each message that is received. Turning it off leaves the copies that are there. */
    public QueueOptions withJournal(boolean journal) {
        return with(Setting.JOURNAL, journal);
    }

    /** The most that the journal holds before its oldest copies go; or {@link #NO_QUOTA}. */
    public QueueOptions withJournalQuota(long bytes) {
        return with(Setting.JOURNAL_QUOTA, checkQuota(bytes));
    }

    /** How long the journal keeps a copy, up to a hundred years. */
    public QueueOptions withJournalAge(Duration age) {
        long ms = Math.min(TimeUnit.MILLISECONDS.convert(age), Limits.TIMER_MS);
        require(ms > 0, "a journal's age has to be above zero; to keep no copies, turn the journal off");
        return with(Setting.JOURNAL_AGE, Duration.ofMillis(ms));
    }

    /** Whether it takes only signed messages from now on. */
    public QueueOptions withAuthenticate(boolean authenticate) {
        return with(Setting.AUTHENTICATE, authenticate);
    }

    /** Whether it takes only encrypted messages from now on, or none. */
    public QueueOptions withPrivacy(Privacy privacy) {
        return with(Setting.PRIVACY, Objects.requireNonNull(privacy, "privacy"));
    }

    /** Those settings, changed where this states something. Not part of the public API. */
    public QueueSettings applyTo(QueueSettings old) {
        return new QueueSettings(
                isTransactional().orElse(old.transactional()),
                label().orElse(old.label()),
                quota().orElse(old.quota()),
                category().orElse(old.category()),
                basePriority().orElse(old.basePriority()),
                journal().orElse(old.journal()),
                journalQuota().orElse(old.journalQuota()),
                journalAge().orElse(old.journalAge()),
                authenticate().orElse(old.authenticate()),
                privacy().orElse(old.privacy()));
    }

    public boolean isEmpty() {
        return stated.isEmpty();
    }

    public Optional<Boolean> isTransactional() {
        return get(Setting.TRANSACTIONAL, Boolean.class);
    }

    public Optional<String> label() {
        return get(Setting.LABEL, String.class);
    }

    public Optional<Long> quota() {
        return get(Setting.QUOTA, Long.class);
    }

    public Optional<UUID> category() {
        return get(Setting.CATEGORY, UUID.class);
    }

    public Optional<Integer> basePriority() {
        return get(Setting.BASE_PRIORITY, Integer.class);
    }

    public Optional<Boolean> journal() {
        return get(Setting.JOURNAL, Boolean.class);
    }

    public Optional<Long> journalQuota() {
        return get(Setting.JOURNAL_QUOTA, Long.class);
    }

    public Optional<Duration> journalAge() {
        return get(Setting.JOURNAL_AGE, Duration.class);
    }

    public Optional<Boolean> authenticate() {
        return get(Setting.AUTHENTICATE, Boolean.class);
    }

    public Optional<Privacy> privacy() {
        return get(Setting.PRIVACY, Privacy.class);
    }

    private <T> Optional<T> get(Setting setting, Class<T> type) {
        return Optional.ofNullable(type.cast(stated.get(setting)));
    }

    private QueueOptions with(Setting setting, Object value) {
        Map<Setting, Object> more = new EnumMap<>(Setting.class);
        more.putAll(stated);
        more.put(setting, value);
        return new QueueOptions(more);
    }

    private static long checkQuota(long bytes) {
        require(bytes >= 0, "a quota cannot be negative: " + bytes);
        return bytes;
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_PROPERTY_VALUE, rule);
        }
    }
}
