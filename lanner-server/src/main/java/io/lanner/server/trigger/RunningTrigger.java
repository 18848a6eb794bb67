package io.lanner.server.trigger;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.Triggers;
import io.lanner.client.Threads;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps one trigger's listener going, and says in the queue manager why when it cannot. */
final class RunningTrigger {
    private static final long CHECK_MS = 500;
    private static final String HELD_UP =
            "four messages in a row have failed for good, which looks like an outage; it keeps trying the fourth";
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);

    private final System.Logger log = System.getLogger(RunningTrigger.class.getName());
    private final QueueManager manager;
    private final Triggers.Stored stored;
    private final Trigger trigger;
    private final Map<String, String> environment;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread;
    private String problem;
    private volatile @Nullable Listener listener;

    /** It begins once the one that it replaces has ended, so that order is kept through a change. */
    RunningTrigger(
            QueueManager manager,
            Triggers.Stored stored,
            Map<String, String> environment,
            @Nullable RunningTrigger predecessor) {
        this.manager = manager;
        this.stored = stored;
        this.trigger = stored.trigger();
        this.environment = environment;
        this.problem = stored.problem();
        this.thread = new Thread(
                () -> {
                    if (predecessor != null) {
                        predecessor.join();
                    }
                    run();
                },
                "lanner-trigger " + trigger.name());
        thread.start();
    }

    long version() {
        return stored.version();
    }

    /** Does not wait. */
    void stop() {
        stopping.countDown();
        Listener running = listener;
        if (running != null) {
            running.stop();
        }
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    void join() {
        Threads.join(thread);
    }

    private void run() {
        try {
            boolean goesOn = trigger.enabled() && stopping.getCount() > 0;
            while (goesOn) {
                goesOn = listen() && !stopping.await(RETRY_AFTER.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether it is worth trying again. */
    private boolean listen() throws InterruptedException {
        try (Listener started = start()) {
            listener = started;
            do {
                report(started.isHeldUp() ? HELD_UP : "");
            } while (!stopping.await(CHECK_MS, TimeUnit.MILLISECONDS) && started.isRunning());
            if (stopping.getCount() > 0) {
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

    private void report(String news) {
        try {
            if (!news.equals(problem) && stopping.getCount() > 0) {
                log.log(
                        news.isEmpty() ? Level.INFO : Level.ERROR,
                        "The trigger " + trigger.name()
                                + (news.isEmpty() ? " is running again" : " is stuck: " + news));
                manager.triggers().report(stored, news);
                problem = news;
            }
        } catch (MessageQueueException changedOrStopping) {
            // Either way this one is about to be stopped.
        }
    }
}
