package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.cli.shell.Failure;
import io.lanner.server.trigger.Program;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Runs a program for each message. */
final class Executor implements Sink {
    private final Program program;
    private final String path;

    Executor(List<String> command, String path, Map<String, String> environment) {
        this.program = new Program(command, environment, ChronoUnit.FOREVER.getDuration());
        this.path = path;
    }

    @Override
    public int batchLimit() {
        return 1;
    }

    @Override
    public void accept(List<Message> messages) {
        for (Message message : messages) {
            try {
                program.run(path, message);
            } catch (IOException e) {
                throw new Failure(e.getMessage() + ", so message " + message.id() + " stays in the queue", e);
            } finally {
                message.releaseBody();
            }
        }
    }
}
