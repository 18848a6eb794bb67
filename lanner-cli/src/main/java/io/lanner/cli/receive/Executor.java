package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.cli.shell.Failure;
import io.lanner.core.Acknowledgment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs a program for each message, with the body on its standard input and the properties in its environment. */
final class Executor implements Sink {
    private static final String HEADER_PREFIX = "LANNER_HEADER_";

    /** What {@code LC_ALL} was before the launcher set it for the JVM. */
    private static final String CALLERS_LOCALE = "LANNER_CALLER_LC_ALL";

    private static final int COPY_BYTES = 64 << 10;

    private final List<String> command;
    private final String path;
    private final Map<String, String> environment;

    Executor(List<String> command, String path, Map<String, String> environment) {
        this.command = command;
        this.path = path;
        this.environment = environment;
    }

    @Override
    public int batchLimit() {
        return 1;
    }

    @Override
    public void accept(List<Message> messages) {
        for (Message message : messages) {
            try {
                int status = run(message);
                if (status != 0) {
                    throw new Failure(command.get(0) + " exited with status " + status + ", so message " + message.id()
                            + " stays in the queue");
                }
            } catch (IOException e) {
                throw new Failure(e.getMessage() + "; the message stays in the queue", e);
            } finally {
                message.releaseBody();
            }
        }
    }

    private int run(Message message) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        inherit(builder.environment());
        // No variable can hold a NUL.
        properties(message).forEach((name, value) -> builder.environment().put(name, value.replace('\0', '\uFFFD')));
        Process process = builder.start();
        try {
            feed(message, process.getOutputStream());
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            process.destroyForcibly(); // It must not take part of a body for the whole.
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
        variables.keySet().removeIf(name -> name.equalsIgnoreCase("LANNER_PASSWORD") || name.startsWith(HEADER_PREFIX));
        String locale = variables.remove(CALLERS_LOCALE);
        if (locale != null) {
            variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
    }

    private Map<String, String> properties(Message message) {
        Map<String, String> variables = new HashMap<>();
        variables.put("LANNER_QUEUE", path);
        variables.put("LANNER_ID", message.id().toString());
        variables.put("LANNER_LABEL", message.label());
        variables.put("LANNER_PRIORITY", Integer.toString(message.priority()));
        variables.put("LANNER_CONTENT_TYPE", message.contentType());
        variables.put("LANNER_CORRELATION_ID", message.correlationId().orElse(""));
        variables.put("LANNER_RESPONSE_QUEUE", message.responseQueue().orElse(""));
        variables.put("LANNER_APP_SPECIFIC", Integer.toString(message.appSpecific()));
        variables.put("LANNER_SENT_TIME", message.sentTime().toString());
        variables.put("LANNER_ARRIVED_TIME", message.arrivedTime().toString());
        variables.put("LANNER_DELIVERY_COUNT", Integer.toString(message.deliveryCount()));
        variables.put("LANNER_SOURCE_MACHINE", message.sourceMachine());
        variables.put(
                "LANNER_ACKNOWLEDGMENT",
                message.acknowledgment().map(Acknowledgment::name).orElse(""));
        variables.put("LANNER_BODY_SIZE", Long.toString(message.bodySize()));
        message.headers()
                .forEach((name, value) -> variables.put(
                        HEADER_PREFIX + name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_"), value));
        return variables;
    }
}
