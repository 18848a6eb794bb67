package io.lanner.spring;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks the queue manager a question, without waiting as long as a call does for a lost connection. Only one is under way at a time,
 * so an outage costs one thread. Thread-safe.
 */
final class Probe<T> {
    /** Either the value or the failure is there. */
    record Answer<T>(Optional<T> value, String failure) {}

    private final Supplier<T> question;
    private final Duration timeout;
    private final Duration shelfLife;
    private @Nullable Future<T> asked;
    private @Nullable Answer<T> last;
    private long answeredNs;

    /** An answer, and the lack of one, is given again until its shelf life is over. */
    Probe(Supplier<T> question, Duration timeout, Duration shelfLife) {
        this.question = question;
        this.timeout = timeout;
        this.shelfLife = shelfLife;
    }

    Answer<T> ask() {
        Future<T> pending;
        synchronized (this) {
            if (last != null && System.nanoTime() - answeredNs < shelfLife.toNanos()) {
                return last;
            }
            if (asked == null || asked.isDone()) {
                asked = start();
            }
            pending = asked;
        }
        Answer<T> answer = waitFor(pending);
        synchronized (this) {
            last = answer;
            answeredNs = System.nanoTime();
        }
        return answer;
    }

    private Future<T> start() {
        FutureTask<T> task = new FutureTask<>(question::get);
        Thread thread = new Thread(task, "lanner-probe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private Answer<T> waitFor(Future<T> pending) {
        try {
            return new Answer<>(Optional.of(pending.get(timeout.toNanos(), TimeUnit.NANOSECONDS)), "");
        } catch (ExecutionException e) {
            return new Answer<>(Optional.empty(), String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            return new Answer<>(Optional.empty(), "the queue manager gave no answer in " + timeout.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Answer<>(Optional.empty(), "interrupted while waiting for the queue manager");
        }
    }
}
