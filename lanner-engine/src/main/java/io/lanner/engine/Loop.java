package io.lanner.engine;

import java.util.concurrent.Executor;

/** The one thread that an {@link Engine} runs on. Any thread may hand it a task. */
public interface Loop extends Executor {
    /** Runs the task after the delay, or soon after. Engine thread only. */
    void schedule(Runnable task, long delayNs);
}
