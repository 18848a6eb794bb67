package io.lanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Named things of one kind that the queue manager stores and a server runs, such as triggers. Not part of the public API. */
public final class Definitions {
    /**
     * One as it is stored.
     *
     * @param version differs after each change
     * @param problem why it makes no headway; otherwise empty
     */
    public record Stored(Bytes value, long version, String problem) {}

    private static final String PROBLEM = "problem";

    private final QueueManager manager;
    private final Registry registry;
    private final String kind;

    public Definitions(QueueManager manager, String kind) {
        this.manager = manager;
        this.registry = new Registry(manager);
        this.kind = kind;
    }

    /** Sorted by name. */
    public List<Stored> list() {
        Map<String, String> problems = new HashMap<>();
        registry.list(keyOf(PROBLEM, "")).forEach(entry -> problems.put(entry.name(), Decoder.text(entry.value())));
        return registry.list(keyOf("")).stream()
                .map(entry -> new Stored(
                        entry.value(),
                        entry.version(),
                        problems.getOrDefault(
                                keyOf(PROBLEM, entry.name().substring(keyOf("").length())), "")))
                .toList();
    }

    /** Without its problem. */
    public Stored existing(String name) {
        Entry entry = registry.get(keyOf(name))
                .orElseThrow(() -> new MessageQueueException(
                        ErrorCode.NOT_FOUND,
                        "no " + kind + " has that name; see the names with: lanner " + kind + " list"));
        return new Stored(entry.value(), entry.version(), "");
    }

    /** Fails if the name is taken, whatever its letter case. */
    public void add(String name, Bytes value, List<Entry> beside) {
        try {
            replace(name, Entry.ABSENT, value, beside);
        } catch (MessageQueueException e) {
            throw e.code() != ErrorCode.POSITION_MISMATCH
                    ? e
                    : new MessageQueueException(
                            ErrorCode.INVALID_PARAMETER,
                            "there is a " + kind + " " + name + " already; remove it, or use another name",
                            e);
        }
    }

    /** In one commit with the other entries, if it stands at that version. An empty value removes it. */
    public void replace(String name, long version, Bytes value, List<Entry> beside) {
        registry.put(
                version,
                Registry.entry(keyOf(name), value),
                Stream.concat(Stream.of(note(PROBLEM, name, Bytes.EMPTY)), beside.stream())
                        .toArray(Entry[]::new));
    }

    /** Waits until the sum of their versions is another, or the manager is closed. */
    public void awaitChange(long sumOfVersions) {
        manager.session.call(new Request.AwaitEntries(keyOf(""), sumOfVersions), Reply.Done.class);
    }

    /** An empty problem clears it. Fails with {@link ErrorCode#POSITION_MISMATCH} if the definition has changed. */
    public void report(String name, long version, Bytes value, String problem) {
        registry.put(
                version,
                new Entry(keyOf(name), version, value),
                note(
                        PROBLEM,
                        name,
                        Bytes.of(Texts.cut(problem, 2 * Limits.REASON_CHARS).getBytes(UTF_8))));
    }

    /** Something that is kept beside one, for {@link #add} or {@link #replace}. An empty value removes it. */
    public Entry note(String subject, String name, Bytes value) {
        return Registry.entry(keyOf(subject, name), value);
    }

    public Optional<Entry> noteOn(String subject, String name) {
        return registry.get(keyOf(subject, name));
    }

    /** Makes the transaction move a note on from that version to the next. The first is 1. */
    public void advance(String subject, String name, long version, Bytes value, Transaction transaction) {
        ((OpenTransaction) transaction).put(version, new Entry(keyOf(subject, name), version + 1, value));
    }

    private String keyOf(String name) {
        return kind + "/" + Address.fold(name);
    }

    private String keyOf(String subject, String name) {
        return kind + "-" + subject + "/" + Address.fold(name);
    }
}
