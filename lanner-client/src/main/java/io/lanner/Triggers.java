package io.lanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.trigger.Trigger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The triggers that the queue manager stores. {@code lanner serve} runs them, and follows each change at once. Whoever can
 * change them can run programs as that process's user.
 */
public final class Triggers {
    private static final String DEFINITION = "trigger/";
    private static final String PROBLEM = "trigger-problem/";

    /**
     * A trigger as it is stored.
     *
     * @param version differs after each change
     * @param problem why it makes no headway; otherwise empty
     */
    public record Stored(Trigger trigger, long version, String problem) {}

    private final QueueManager manager;
    private final Registry registry;

    Triggers(QueueManager manager) {
        this.manager = manager;
        this.registry = new Registry(manager);
    }

    /** Sorted by name. */
    public List<Stored> list() {
        Map<String, String> problems = new HashMap<>();
        registry.list(PROBLEM).forEach(entry -> problems.put(entry.name(), Decoder.text(entry.value())));
        return registry.list(DEFINITION).stream()
                .map(entry -> {
                    Trigger trigger = TriggerEncoding.decode(entry.value());
                    return new Stored(
                            trigger, entry.version(), problems.getOrDefault(key(PROBLEM, trigger.name()), ""));
                })
                .toList();
    }

    /** Fails if the name is taken, whatever its letter case, or the queue cannot be read. */
    public void add(Trigger trigger) {
        manager.queue(trigger.queue()).info();
        try {
            write(Entry.ABSENT, trigger);
        } catch (MessageQueueException e) {
            throw e.code() != ErrorCode.POSITION_MISMATCH
                    ? e
                    : new MessageQueueException(
                            ErrorCode.INVALID_PARAMETER,
                            "there is a trigger " + trigger.name() + " already; remove it, or use another name",
                            e);
        }
    }

    /** Changes all but its name and queue. It starts afresh, also if it had halted and nothing differs. */
    public Trigger update(String name, UnaryOperator<Trigger> change) {
        Entry old = existing(name);
        Trigger before = TriggerEncoding.decode(old.value());
        Trigger after = change.apply(before);
        if (!after.name().equals(before.name()) || !after.queue().equals(before.queue())) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a trigger keeps its name and its queue; add another");
        }
        write(old.version(), after);
        return after;
    }

    /** Actions that are running are left to end. */
    public void remove(String name) {
        Entry old = existing(name);
        Trigger trigger = TriggerEncoding.decode(old.value());
        registry.put(
                old.version(),
                Registry.removal(old.name()),
                Registry.removal(key(PROBLEM, name)),
                Registry.removal(Place.nameOf(Trustees.OWNER, trigger.queue(), watcherOf(trigger))));
    }

    /** For whoever runs the triggers, like the next two. Waits until they are no longer those listed, or the manager is closed. */
    public void awaitChange(List<Stored> seen) {
        manager.session.call(
                new Request.AwaitEntries(
                        DEFINITION, seen.stream().mapToLong(Stored::version).sum()),
                Reply.Done.class);
    }

    /** An empty problem clears it. Fails with {@link ErrorCode#POSITION_MISMATCH} if the trigger has changed. */
    public void report(Stored stored, String problem) {
        Trigger trigger = stored.trigger();
        registry.put(
                stored.version(),
                new Entry(key(DEFINITION, trigger.name()), stored.version(), TriggerEncoding.encode(trigger)),
                Registry.entry(
                        key(PROBLEM, trigger.name()),
                        Bytes.of(Texts.cut(problem, 2 * Limits.REASON_CHARS).getBytes(UTF_8))));
    }

    /** The name under which a peeking trigger's place is kept. */
    public static String watcherOf(Trigger trigger) {
        return "trigger:" + trigger.name();
    }

    private void write(long expected, Trigger trigger) {
        if (trigger.processing() == Trigger.Processing.PEEK) {
            Place.checkWatchable(trigger.queue());
        }
        registry.put(
                expected,
                Registry.entry(key(DEFINITION, trigger.name()), TriggerEncoding.encode(trigger)),
                Registry.removal(key(PROBLEM, trigger.name())));
    }

    private Entry existing(String name) {
        return registry.get(key(DEFINITION, name))
                .orElseThrow(() -> new MessageQueueException(
                        ErrorCode.NOT_FOUND, "no trigger has that name; see the names with: lanner trigger list"));
    }

    private static String key(String kind, String name) {
        return kind + Address.fold(name);
    }
}
