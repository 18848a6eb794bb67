package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.trigger.Trigger;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The triggers that the queue manager stores. {@code lanner serve} runs them, and follows each change at once. Whoever can
 * change them can run programs as that process's user.
 */
public final class Triggers {

    /**
     * A trigger as it is stored.
     *
     * @param version differs after each change
     * @param problem why it makes no headway; otherwise empty
     */
    public record Stored(Trigger trigger, long version, String problem) {}

    private final QueueManager manager;
    private final Definitions definitions;

    Triggers(QueueManager manager) {
        this.manager = manager;
        this.definitions = new Definitions(manager, "trigger");
    }

    /** Sorted by name. */
    public List<Stored> list() {
        return definitions.list().stream()
                .map(each -> new Stored(TriggerEncoding.decode(each.value()), each.version(), each.problem()))
                .toList();
    }

    /** Fails if the name is taken, whatever its letter case, or the queue cannot be read. */
    public void add(Trigger trigger) {
        manager.queue(trigger.queue()).info();
        definitions.add(trigger.name(), encode(trigger), List.of());
    }

    /** Changes all but its name and queue. It starts afresh, also if it had halted and nothing differs. */
    public Trigger update(String name, UnaryOperator<Trigger> change) {
        Definitions.Stored old = definitions.existing(name);
        Trigger before = TriggerEncoding.decode(old.value());
        Trigger after = change.apply(before);
        if (!after.name().equals(before.name()) || !after.queue().equals(before.queue())) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a trigger keeps its name and its queue; add another");
        }
        definitions.replace(name, old.version(), encode(after), List.of());
        return after;
    }

    /** The trigger stops a moment after this returns, and actions that are running by then are left to end. */
    public void remove(String name) {
        Definitions.Stored old = definitions.existing(name);
        Trigger trigger = TriggerEncoding.decode(old.value());
        definitions.replace(
                name,
                old.version(),
                Bytes.EMPTY,
                List.of(Registry.removal(Place.nameOf(Trustees.OWNER, trigger.queue(), watcherOf(trigger)))));
    }

    /**
     * For whoever runs the triggers, like the next. An empty problem clears it. Fails with {@link
     * ErrorCode#POSITION_MISMATCH} if the trigger has changed. Not part of the public API.
     */
    public void report(Stored stored, String problem) {
        definitions.report(
                stored.trigger().name(), stored.version(), TriggerEncoding.encode(stored.trigger()), problem);
    }

    /** The name under which a peeking trigger's place is kept. Not part of the public API. */
    public static String watcherOf(Trigger trigger) {
        return "trigger:" + trigger.name();
    }

    private static Bytes encode(Trigger trigger) {
        if (trigger.processing() == Trigger.Processing.PEEK) {
            Place.checkWatchable(trigger.queue());
        }
        return TriggerEncoding.encode(trigger);
    }
}
