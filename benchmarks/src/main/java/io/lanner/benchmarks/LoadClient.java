package io.lanner.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Processes;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.load.LoadMain;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The harness's end of a {@link LoadMain}. Every broker's client gets the same JVM options. */
final class LoadClient implements AutoCloseable {
    private static final long HEALTH_CHECK_MS = 500;

    private final Process process;
    private final Path log;
    private final BooleanSupplier brokerHasDied;
    private final BlockingQueue<Fields> answers = new LinkedBlockingQueue<>(); // One for each request.

    LoadClient(Installation installation, Endpoint endpoint, Path log, BooleanSupplier brokerHasDied)
            throws IOException {
        this.log = log;
        this.brokerHasDied = brokerHasDied;
        String own = System.getProperty("java.class.path");
        String peers = installation.peerClassPath("clients");
        String classPath = switch (endpoint.client()) {
            case LANNER -> own;
            case LANNER_AMQP -> peers + ":" + own;
            default -> peers;
        };
        process = installation
                .java(List.of(
                        "-XX:+UseParallelGC",
                        "-Xms1G",
                        "-Xmx1G",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        classPath,
                        LoadMain.class.getName(),
                        endpoint.client().name(),
                        Integer.toString(endpoint.port()),
                        endpoint.dataDirectory().toString()))
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Thread reader = new Thread(this::readAnswers, "answers");
        reader.setDaemon(true);
        reader.start();
    }

    private void readAnswers() {
        try {
            for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
                if (line.startsWith(LoadMain.ANSWER)) {
                    answers.add(Fields.parse(line.substring(LoadMain.ANSWER.length())));
                }
            }
            answers.add(new Fields().with(Fields.FAILED, "the client ended"));
        } catch (IOException e) {
            answers.add(Fields.failure(e));
        }
    }

    Fields call(Fields request, Duration limit) throws IOException, InterruptedException {
        send(request);
        return await(limit);
    }

    void send(Fields request) throws IOException {
        process.outputWriter(UTF_8).append(request + "\n").flush();
    }

    Fields await(Duration limit) throws IOException, InterruptedException {
        for (long waitedMs = 0; waitedMs < limit.toMillis(); waitedMs += HEALTH_CHECK_MS) {
            Fields answer = answers.poll(HEALTH_CHECK_MS, TimeUnit.MILLISECONDS);
            if (brokerHasDied.getAsBoolean()) {
                throw new IOException("the broker ended; see its log in " + log.getParent());
            } else if (answer != null && answer.has(Fields.FAILED)) {
                throw new IOException(answer.text(Fields.FAILED) + "; see " + log);
            } else if (answer != null) {
                return answer;
            }
        }
        throw new IOException("no answer in " + limit.toSeconds() + " seconds; see " + log);
    }

    @Override
    public void close() {
        Processes.kill(process);
    }
}
