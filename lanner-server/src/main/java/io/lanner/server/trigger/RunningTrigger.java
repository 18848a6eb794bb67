package io.lanner.server.trigger;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.Triggers;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.Host;
import io.lanner.server.duty.Duty;
import io.lanner.server.duty.Supervisor;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one trigger's listener going. */
public final class RunningTrigger extends Duty {
    private static final Duration CHECK = Duration.ofMillis(500);
    private static final String HELD_UP =
            "four messages in a row have failed for good, which looks like an outage; it keeps trying the fourth";
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);

    private final QueueManager manager;
    private final Triggers.Stored stored;
    private final Trigger trigger;
    private final Map<String, String> environment;

    private volatile @Nullable Listener listener;

    private RunningTrigger(QueueManager manager, Triggers.Stored stored, Map<String, String> environment) {
        super("trigger " + stored.trigger().name(), stored.problem());
        this.manager = manager;
        this.stored = stored;
        this.trigger = stored.trigger();
        this.environment = environment;
    }

    /** The programs that they run get that environment. */
    public static Supervisor superviseAll(Host host, Map<String, String> environment) {
        return Supervisor.start(
                host,
                "trigger",
                manager -> manager.triggers().list().stream()
                        .map(stored -> new Supervisor.Order(
                                stored.trigger().name(),
                                stored.version(),
                                () -> new RunningTrigger(manager, stored, environment)))
                        .toList());
    }

    @Override
    protected void stop() {
        super.stop();
        Listener running = listener;
        if (running != null) {
            running.stop();
        }
    }

    @Override
    protected void run() throws InterruptedException {
        boolean goesOn = trigger.enabled();
        while (goesOn) {
            goesOn = listen() && pause(RETRY_AFTER);
        }
    }

    /** Returns whether it is worth trying again. */
    private boolean listen() throws InterruptedException {
        try (Listener started = start()) {
            listener = started;
            do {
                report(started.isHeldUp() ? HELD_UP : "");
            } while (pause(CHECK) && started.isRunning());
            if (!isStopping()) {
                started.await();
            }
            return false;
        } catch (MessageQueueException e) {
            report(e.getMessage());
            return e.code() != ErrorCode.LISTENER_HALTED;
        }
    }

    private Listener start() {
        MessageQueue queue = manager.queue(trigger.queue());
        ListenerOptions options = ListenerOptions.defaults()
                .withConcurrency(trigger.parallel())
                .withMaxAttempts(trigger.retries() + 1)
                .withHalt(trigger.halts());
        if (trigger.rules().stream().noneMatch(rule -> rule.conditions().isEmpty())) {
            options = options.withFilter(message -> trigger.rules().stream().anyMatch(rule -> rule.matches(message)));
        }
        return trigger.processing() == Trigger.Processing.PEEK
                ? queue.watch(Triggers.watcherOf(trigger), options, this::act)
                : queue.listen(options, this::act);
    }

    @SuppressWarnings("UnusedVariable") // A handler's transaction, in which an action has no part.
    private void act(Message message, Transaction transaction) throws IOException, InterruptedException {
        try {
            for (Rule rule : trigger.rules()) {
                if (rule.action() instanceof Action.Run run && rule.matches(message)) {
                    new Program(run.command(), environment, trigger.timeout()).run(trigger.queue(), message);
                } else if (rule.action() instanceof Action.Webhook webhook && rule.matches(message)) {
                    new Webhook(webhook, trigger.timeout()).post(trigger.queue(), message);
                }
            }
        } finally {
            message.releaseBody();
        }
    }

    @Override
    protected void store(String problem) {
        manager.triggers().report(stored, problem);
    }
}
