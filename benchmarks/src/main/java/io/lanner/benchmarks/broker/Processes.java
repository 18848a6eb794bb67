package io.lanner.benchmarks.broker;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs and ends the harness's own child processes. */
public final class Processes {
    private Processes() {}

    /** Runs a command to its end and returns how many milliseconds that took. Fails unless its status is 0. */
    public static double time(ProcessBuilder command, Duration limit) throws IOException, InterruptedException {
        long startNs = System.nanoTime();
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        double millis = (System.nanoTime() - startNs) / 1e6;
        if (!ended) {
            kill(process);
            throw new IOException(command.command() + " took more than " + limit.toSeconds() + " seconds");
        }
        if (process.exitValue() != 0) {
            throw new IOException(command.command() + " ended with status " + process.exitValue());
        }
        return millis;
    }

    /** Like {@code kill -9}, for a process and all that it started. */
    public static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
