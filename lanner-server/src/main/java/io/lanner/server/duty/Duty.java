package io.lanner.server.duty;

import io.lanner.client.Threads;
import io.lanner.core.MessageQueueException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps one trigger or connector going on a thread of its own, and says in the queue manager why when it cannot. */
public abstract class Duty {
    private final System.Logger log = System.getLogger(getClass().getName());
    private final String title;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private @Nullable Thread thread;
    private volatile String problem;

    /** With a title such as {@code trigger ship}, and the problem that is stored. */
    protected Duty(String title, String problem) {
        this.title = title;
        this.problem = problem;
    }

    /** Until it is to stop, or has given up. */
    protected abstract void run() throws InterruptedException;

    protected abstract void store(String problem);

    /** It begins once the one that it replaces has ended, so that order is kept through a change. */
    final void start(@Nullable Duty predecessor) {
        thread = new Thread(
                () -> {
                    if (predecessor != null) {
                        predecessor.join();
                    }
                    try {
                        if (!isStopping()) {
                            run();
                        }
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "lanner-" + title);
        thread.start();
    }

    /** Does not wait. */
    protected void stop() {
        stopping.countDown();
    }

    protected final boolean isStopping() {
        return stopping.getCount() == 0;
    }

    /** Waits that long, and returns false as soon as it is to stop. */
    public final boolean pause(Duration time) throws InterruptedException {
        return !stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    final boolean hasEnded() {
        return thread == null || !thread.isAlive();
    }

    final void join() {
        if (thread != null) {
            Threads.join(thread);
        }
    }

    /** An empty text says that all is well. Any thread may call it. */
    public void report(String news) {
        if (!news.equals(problem)) {
            announce(news);
        }
    }

    private synchronized void announce(String news) {
        try {
            if (!news.equals(problem) && !isStopping()) {
                log.log(
                        news.isEmpty() ? Level.INFO : Level.ERROR,
                        "The " + title + (news.isEmpty() ? " is running again" : " is stuck: " + news));
                store(news);
                problem = news;
            }
        } catch (MessageQueueException changedOrStopping) {
            // Either way this one is about to be stopped.
        }
    }
}
