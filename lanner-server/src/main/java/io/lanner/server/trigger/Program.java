package io.lanner.server.trigger;

import io.lanner.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Runs a program for a message, with the body on its standard input and the properties in its environment. Thread-safe. */
public final class Program {
    private static final String HEADER_PREFIX = "LANNER_HEADER_";

    /** What {@code LC_ALL} was before the launcher set it for the JVM. */
    private static final String CALLERS_LOCALE = "LANNER_CALLER_LC_ALL";

    private static final int COPY_BYTES = 64 << 10;

    private final List<String> command;
    private final Map<String, String> environment;
    private final Duration timeout;

    public Program(List<String> command, Map<String, String> environment, Duration timeout) {
        this.command = command;
        this.environment = environment;
        this.timeout = timeout;
    }

    /** Fails unless it exits 0 in time. If it does not end, it is killed with all that it has started. */
    public void run(String path, Message message) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
        inherit(builder.environment());
        // No variable can hold a NUL.
        variablesOf(path, message)
                .forEach((name, value) -> builder.environment().put(name, value.replace('\0', '\uFFFD')));
        Process process = builder.start();
        // On a thread of its own, since a program that reads nothing would block the write past any timeout.
        FutureTask<Integer> status = new FutureTask<>(() -> {
            feed(message, process.getOutputStream());
            return process.waitFor();
        });
        Thread feeder = new Thread(status, "lanner-program");
        feeder.setDaemon(true);
        feeder.start();
        try {
            if (status.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS) != 0) {
                throw new IOException(command.get(0) + " exited with status " + process.exitValue());
            }
        } catch (TimeoutException e) {
            throw new IOException(
                    command.get(0) + " did not end within " + timeout.toMillis() + " ms, and was killed", e);
        } catch (ExecutionException e) {
            throw new IOException("the body could not be given to " + command.get(0) + ": " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            if (process.isAlive()) { // It must not take part of a body for the whole.
                List<ProcessHandle> descendants = process.descendants().toList();
                process.toHandle().destroyForcibly();
                descendants.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    /** A program need not read its input: its exit status alone decides. */
    private static void feed(Message message, OutputStream input) throws IOException {
        byte[] buffer = new byte[COPY_BYTES];
        try (InputStream body = message.bodyStream()) {
            for (int count = 0; count >= 0; ) {
                count = body.read(buffer);
                try {
                    if (count < 0) {
                        input.close();
                    } else {
                        input.write(buffer, 0, count);
                    }
                } catch (IOException stoppedReading) {
                    return;
                }
            }
        }
    }

    private void inherit(Map<String, String> variables) {
        environment.forEach((name, value) -> {
            if (!value.equals(variables.get(name))) { // Putting it again would damage bytes that are not text.
                variables.put(name, value);
            }
        });
        variables
                .keySet()
                .removeIf(name -> name.matches("(?i)LANNER_(KEYSTORE_)?PASSWORD") || name.startsWith(HEADER_PREFIX));
        String locale = variables.remove(CALLERS_LOCALE);
        if (locale != null) {
            variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
    }

    private static Map<String, String> variablesOf(String path, Message message) {
        Map<String, String> variables = new HashMap<>();
        MessageFields.of(path, message).forEach((name, value) -> variables.put("LANNER_" + asVariable(name), value));
        // Where two headers would share a variable, a rule may have tested one and the program would get the other.
        message.headers().entrySet().stream()
                .collect(Collectors.groupingBy(header -> HEADER_PREFIX + asVariable(header.getKey())))
                .forEach((name, headers) -> {
                    if (headers.size() == 1) {
                        variables.put(name, headers.get(0).getValue());
                    }
                });
        return variables;
    }

    private static String asVariable(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }
}
