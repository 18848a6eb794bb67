package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the system's own programs, from the command's {@code PATH} and with no shell. */
final class Programs {
    private record Outcome(int status, String output) {}

    private final Shell shell;

    Programs(Shell shell) {
        this.shell = shell;
    }

    Optional<Path> find(String program) {
        String path = shell.variable("PATH").or(() -> shell.variable("Path")).orElse("");
        return Stream.of(path.split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(file -> file.isAbsolute() && file.isFile())
                .map(File::toPath)
                .filter(Files::isExecutable)
                .findFirst();
    }

    boolean succeeds(String... command) throws IOException {
        return attempt(command).status() == 0;
    }

    /** Returns what it printed, and fails unless it exits 0. */
    String run(String... command) throws IOException {
        Outcome outcome = attempt(command);
        if (outcome.status() != 0) {
            throw new Failure(command[0] + " exited with status " + outcome.status() + ": "
                    + outcome.output().strip().replaceAll("\\s*\\R\\s*", " "));
        }
        return outcome.output();
    }

    private Outcome attempt(String... command) throws IOException {
        List<String> words = new ArrayList<>(List.of(command));
        Path program = find(command[0])
                .orElseThrow(() -> new Failure("there is no " + command[0] + " on the PATH; add its directory"));
        words.set(0, program.toString());
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        return new Outcome(process.onExit().join().exitValue(), output);
    }
}
