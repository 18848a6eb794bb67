package io.lanner.core.wire;

import io.lanner.core.Privacy;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The encoding of what is asked of a queue, and told about it. */
public final class QueueViews {
    private QueueViews() {}

    public static void put(QueueSettings settings, Encoder out) {
        out.putBoolean(settings.transactional()).putString(settings.label()).putLong(settings.quota());
        out.putUuid(settings.category()).putInt(settings.basePriority()).putBoolean(settings.journal());
        out.putLong(settings.journalQuota()).putLong(settings.journalAge().toMillis());
        out.putBoolean(settings.authenticate()).putString(settings.privacy().name());
    }

    public static QueueSettings getSettings(Decoder in) {
        return new QueueSettings(
                in.getBoolean(),
                in.getString(),
                in.getLong(),
                in.getUuid(),
                in.getInt(),
                in.getBoolean(),
                in.getLong(),
                Duration.ofMillis(in.getLong()),
                in.getBoolean(),
                in.getEnum(Privacy.class));
    }

    /** All the settings, then whether each is stated. */
    static void put(QueueOptions options, Encoder out) {
        put(options.applyTo(QueueSettings.DEFAULTS), out);
        for (Optional<?> setting : List.of(
                options.isTransactional(),
                options.label(),
                options.quota(),
                options.category(),
                options.basePriority(),
                options.journal(),
                options.journalQuota(),
                options.journalAge(),
                options.authenticate(),
                options.privacy())) {
            out.putBoolean(setting.isPresent());
        }
    }

    static QueueOptions getOptions(Decoder in) {
        QueueSettings all = getSettings(in);
        QueueOptions options = QueueOptions.defaults();
        options = in.getBoolean() ? options.withTransactional(all.transactional()) : options;
        options = in.getBoolean() ? options.withLabel(all.label()) : options;
        options = in.getBoolean() ? options.withQuota(all.quota()) : options;
        options = in.getBoolean() ? options.withCategory(all.category()) : options;
        options = in.getBoolean() ? options.withBasePriority(all.basePriority()) : options;
        options = in.getBoolean() ? options.withJournal(all.journal()) : options;
        options = in.getBoolean() ? options.withJournalQuota(all.journalQuota()) : options;
        options = in.getBoolean() ? options.withJournalAge(all.journalAge()) : options;
        options = in.getBoolean() ? options.withAuthenticate(all.authenticate()) : options;
        return in.getBoolean() ? options.withPrivacy(all.privacy()) : options;
    }

    static void put(QueueInfo queue, Encoder out) {
        put(queue.settings(), out.putString(queue.path()).putUuid(queue.id()).putString(queue.formatName()));
        out.putLong(queue.count())
                .putLong(queue.bytes())
                .putLong(queue.locked())
                .putLong(queue.scheduled());
        out.putLong(queue.journalCount()).putLong(queue.journalBytes());
        out.putLong(queue.createTime().toEpochMilli())
                .putLong(queue.lastModifyTime().toEpochMilli());
    }

    static QueueInfo getQueue(Decoder in) {
        return new QueueInfo(
                in.getString(),
                in.getUuid(),
                in.getString(),
                getSettings(in),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                Instant.ofEpochMilli(in.getLong()),
                Instant.ofEpochMilli(in.getLong()));
    }
}
