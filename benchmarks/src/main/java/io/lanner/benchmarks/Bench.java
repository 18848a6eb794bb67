package io.lanner.benchmarks;

import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Server;
import io.lanner.benchmarks.report.Fields;
import io.lanner.benchmarks.report.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** What the rows share: it sets up an empty store with its broker and client, and keeps what was measured. */
final class Bench {
    /** The broker is not yet launched. */
    record Rig(Scratch scratch, Server server, LoadClient client) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            client.close();
            server.close();
            scratch.close();
        }
    }

    final Options options;
    final Installation installation;
    private final Results results;
    private final Path stores;
    private boolean anyFailed;
    private boolean stopped;

    Bench(Options options, Results results, Path stores) {
        this.options = options;
        this.results = results;
        this.stores = stores;
        this.installation = new Installation(options.root, options.peers.toAbsolutePath());
    }

    synchronized Rig rig(Broker broker) throws IOException, InterruptedException {
        holdIfStopped();
        Path logs = Files.createDirectories(options.resultsDirectory().resolve("logs"));
        Scratch scratch = Scratch.in(stores);
        Server server = new Server(broker, scratch.path(), Broker.freePort(), logs.resolve(broker.name() + ".log"));
        Path clientLog = logs.resolve(broker.name() + "-client.log");
        return new Rig(scratch, server, new LoadClient(installation, server.endpoint(), clientLog, server::hasDied));
    }

    void keep(Row row, Broker broker, Fields figures) throws IOException, InterruptedException {
        keep(row, broker.name(), figures.with("tuning", broker.setting()));
    }

    synchronized void keep(Row row, String broker, Fields figures) throws IOException, InterruptedException {
        holdIfStopped();
        anyFailed |= figures.has(Fields.FAILED);
        System.err.println(row + " " + broker + " " + figures);
        figures.with("settings", options.summary())
                .with("at", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        results.add(row.toString(), broker, figures);
    }

    /** For a JVM that is exiting: nothing more starts, and the run that is cut short replaces no result. */
    synchronized void stop() {
        stopped = true;
    }

    private synchronized void holdIfStopped() throws InterruptedException {
        while (stopped) {
            wait();
        }
    }

    boolean anyFailed() {
        return anyFailed;
    }
}
