package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Processes;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The .NET client beside plain HTTP. A C# program measures both, so that they differ in nothing else. */
final class DotNetRow {
    private static final String PROGRAM = "Lanner.Messaging.Benchmark";
    private static final Duration BUILD_LIMIT = Duration.ofMinutes(5);

    /** A window is shared out among this many turns. */
    private static final int TURNS_IN_A_WINDOW = 5;

    private DotNetRow() {}

    static Fields run(Options options, Rig rig) throws IOException, InterruptedException {
        Path sources = options.root.resolve("dotnet");
        Processes.time(
                dotnet(
                                "build",
                                "--disable-build-servers",
                                sources.resolve(PROGRAM).toString())
                        .redirectOutput(Redirect.DISCARD),
                BUILD_LIMIT);
        rig.server().start();
        Endpoint endpoint = rig.server().endpoint();
        Path figures = rig.scratch().path().resolve("figures");
        long windowMs = options.timing().windowMs();
        ProcessBuilder program = dotnet(
                sources.resolve("target/bin/" + PROGRAM + "/release/" + PROGRAM + ".dll")
                        .toString(),
                Integer.toString(endpoint.gatewayPort("httpPort")),
                Long.toString(options.rehearseMs()),
                Long.toString(windowMs / TURNS_IN_A_WINDOW));
        program.environment().put("LANNER_DATA", endpoint.dataDirectory().toString());
        Processes.time(
                program.redirectOutput(figures.toFile()),
                BUILD_LIMIT.plusMillis(options.rehearseMs() + 100 * windowMs));
        return Fields.parse(Files.readString(figures).strip());
    }

    private static ProcessBuilder dotnet(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(arguments);
        command.command().add(0, "dotnet");
        command.environment().keySet().removeIf(name -> name.startsWith("LANNER_"));
        command.environment().put("DOTNET_CLI_TELEMETRY_OPTOUT", "true");
        return command;
    }
}
