package io.lanner.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The outside programs that tests run. Asking for a missing one skips the test, and in CI fails it. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
enum Installed {
    CURL("curl on the PATH (Debian: curl)", List.of("curl"), "--version"),
    SHELL("sh on the PATH", List.of("sh"), "-c", "true"),
    NODE("Node.js, and rhea from npm ci in lanner-cli/src/test/clients", List.of("node"), "-e", "require('rhea')"),
    PYTHON(
            "a Python that can import proton (Debian: python3-qpid-proton)",
            List.of("/usr/bin/python3", "python3", "python"),
            "-c",
            "import proton");

    static final Path CLIENTS = Path.of("src", "test", "clients").toAbsolutePath();

    private final String needs;
    private final List<String> candidates;
    private final List<String> probe;

    Installed(String needs, List<String> candidates, String... probe) {
        this.needs = needs;
        this.candidates = candidates;
        this.probe = List.of(probe);
    }

    ProcessBuilder running(Path script) {
        return builder(require(), List.of(script.toString()));
    }

    String require() {
        Optional<String> program = candidates.stream().filter(this::works).findFirst();
        Tool.require(program.isPresent(), needs);
        return program.orElseThrow();
    }

    private boolean works(String program) {
        try {
            Process process = builder(program, probe)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return process.onExit().join().exitValue() == 0;
        } catch (IOException notFound) {
            return false;
        }
    }

    private static ProcessBuilder builder(String program, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(program), arguments.stream()).toList());
        builder.environment().put("NODE_PATH", CLIENTS.resolve("node_modules").toString());
        builder.environment().put("no_proxy", "127.0.0.1"); // Or curl would ask a developer's proxy.
        return builder;
    }
}
