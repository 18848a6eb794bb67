package io.lanner.cli.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.cli.shell.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Java process on this one's class path. */
final class Child {
    private final Process process;

    private Child(Process process) {
        this.process = process;
    }

    /** Returns once the process has printed a line that starts with {@code ready}. It ends with the scratch. */
    static Child start(Scratch scratch, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The user's own settings are not meant for it.
        builder.environment()
                .keySet()
                .removeIf(name -> name.toUpperCase(Locale.ROOT).startsWith("LANNER_"));
        Child child = new Child(builder.start());
        scratch.atEnd(child::kill);
        child.awaitReady();
        return child;
    }

    private void awaitReady() throws IOException {
        BufferedReader output = process.inputReader(UTF_8);
        String last = "it printed nothing";
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("ready")) {
                return;
            }
            last = line;
        }
        throw new Failure("a process of the demo did not start: " + last);
    }

    long pid() {
        return process.pid();
    }

    /** As {@code kill -9} does: the process gets no chance to tidy up. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
