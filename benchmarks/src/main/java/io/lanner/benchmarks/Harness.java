package io.lanner.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.report.Results;
import io.lanner.benchmarks.report.Table;
import java.io.IOException;
import picocli.CommandLine;

/** What {@code benchmarks/run} runs. Exits 1 if a run failed and 2 on wrong usage; a missed target is no failure. */
public final class Harness {
    private Harness() {}

    public static void main(String[] args) throws InterruptedException {
        Options options = new Options();
        CommandLine parser = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
        try {
            parser.parseArgs(args);
            options.check();
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
        if (options.help) {
            parser.usage(System.out);
            return;
        }
        try {
            Results results = new Results(options.resultsDirectory().resolve("raw.txt"));
            boolean sound = options.tableOnly || measure(options, results);
            System.out.write(new Table(results).markdown().getBytes(UTF_8));
            System.out.flush();
            System.exit(sound ? 0 : 1);
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static boolean measure(Options options, Results results) throws IOException, InterruptedException {
        Scratch stores = Scratch.in(options.stores);
        Bench bench = new Bench(options, results, stores.path());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(bench, stores)));
        new Schedule(bench).run();
        return !bench.anyFailed();
    }

    /** Also after Ctrl-C, which would otherwise leave a broker running and gigabytes on the disk. */
    private static void cleanUp(Bench bench, Scratch stores) {
        bench.stop();
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
        ProcessHandle.current().children().forEach(child -> child.onExit().join());
        try {
            stores.close();
        } catch (IOException e) {
            System.err.println("could not delete " + stores.path() + ": " + e);
        }
    }
}
