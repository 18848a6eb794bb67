package io.lanner.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Processes;
import io.lanner.benchmarks.load.Copies;
import io.lanner.benchmarks.report.Fields;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The {@code lanner} command against a running queue manager, each time from its launch to its exit. */
final class CommandLineRow {
    private static final String QUEUE = "lines";
    private static final int LINE_BYTES = 1024;
    private static final int REHEARSAL_SHARE = 5;
    private static final int SHORT_COMMANDS = 11;
    private static final Duration SHORT_LIMIT = Duration.ofMinutes(1);

    private final Installation installation;
    private final Rig rig;

    CommandLineRow(Installation installation, Rig rig) {
        this.installation = installation;
        this.rig = rig;
    }

    Fields run(int lines) throws IOException, InterruptedException {
        rig.server().start();
        Processes.time(lanner("queue", "create", QUEUE), SHORT_LIMIT);
        roundTrip(lines / REHEARSAL_SHARE + 1);
        return roundTrip(lines).with(shortCommands());
    }

    /** The queue {@code source} has that many messages. */
    Fields copies(int messages) throws IOException, InterruptedException {
        String file = rig.scratch().path().resolve("export").toString();
        Path backup = rig.scratch().path().resolve("backup");
        Duration limit = RestartRows.limitFor(messages);
        Processes.time(lanner("queue", "create", QUEUE), SHORT_LIMIT);
        double[] backups = new double[Copies.ROUNDS];
        double[] exports = new double[Copies.ROUNDS];
        double[] imports = new double[Copies.ROUNDS];
        for (int round = 0; round < Copies.ROUNDS; round++) {
            Scratch.delete(backup);
            backups[round] = Processes.time(lanner("data", "backup", backup.toString()), limit);
        }
        for (int round = 0; round < Copies.ROUNDS; round++) {
            Files.deleteIfExists(Path.of(file));
            exports[round] = Processes.time(lanner("export", "source", file), limit);
        }
        for (int round = 0; round < Copies.ROUNDS; round++) {
            Processes.time(lanner("queue", "purge", QUEUE, "--force"), limit);
            imports[round] = Processes.time(lanner("import", QUEUE, file, "--again"), limit);
        }
        try (Stream<Path> files = Files.list(backup.resolve("store"))) {
            return new Fields()
                    .with(
                            "commandBackupMiBs",
                            files.mapToLong(each -> each.toFile().length()).sum()
                                    * 1e3
                                    / (1 << 20)
                                    / Fields.median(backups))
                    .with("commandExportRate", messages * 1e3 / Fields.median(exports))
                    .with("commandImportRate", messages * 1e3 / Fields.median(imports));
        }
    }

    private Fields roundTrip(int lines) throws IOException, InterruptedException {
        Path input = rig.scratch().path().resolve("input");
        Path output = rig.scratch().path().resolve("output");
        writeLines(input, lines);
        Files.deleteIfExists(output);
        Duration limit = RestartRows.limitFor(lines);
        double sendMs = Processes.time(lanner("send", QUEUE, "--lines").redirectInput(input.toFile()), limit);
        double receiveMs = Processes.time(lanner("receive", QUEUE, "--all").redirectOutput(output.toFile()), limit);
        long mismatch = Files.mismatch(input, output);
        if (mismatch >= 0) {
            throw new IOException("the output differs from the input in line " + (mismatch / (LINE_BYTES + 1) + 1));
        }
        return new Fields()
                .with("sendRate", lines * 1e3 / sendMs)
                .with("receiveRate", lines * 1e3 / receiveMs)
                .with("verified", lines);
    }

    private static void writeLines(Path file, int lines) throws IOException {
        byte[] line = new byte[LINE_BYTES + 1];
        Random random = new Random(1);
        for (int i = 0; i < LINE_BYTES; i++) {
            line[i] = (byte) ('a' + random.nextInt(26));
        }
        line[LINE_BYTES] = '\n';
        try (FileOutputStream raw = new FileOutputStream(file.toFile());
                OutputStream out = new BufferedOutputStream(raw, 1 << 20)) {
            for (int i = 0; i < lines; i++) {
                byte[] number = Integer.toString(i).getBytes(US_ASCII);
                System.arraycopy(number, 0, line, 0, number.length);
                out.write(line);
            }
            out.flush();
            raw.getFD().sync(); // Or its writing out would compete with the queue manager's.
        }
    }

    /** In turns, so that a slow moment falls on all three. */
    private Fields shortCommands() throws IOException, InterruptedException {
        ProcessBuilder bareJvm = installation.java(List.of("-cp", installation.classes(), BareJvm.class.getName()));
        double[] bareJvmMs = new double[SHORT_COMMANDS];
        double[] statusMs = new double[SHORT_COMMANDS];
        double[] oneSendMs = new double[SHORT_COMMANDS];
        for (int i = 0; i < SHORT_COMMANDS; i++) {
            bareJvmMs[i] = Processes.time(bareJvm, SHORT_LIMIT);
            statusMs[i] = Processes.time(lanner("status"), SHORT_LIMIT);
            oneSendMs[i] = Processes.time(lanner("send", QUEUE, "hello"), SHORT_LIMIT);
        }
        if (rig.server().hasDied()) {
            throw new IOException("the queue manager ended, so the commands opened its directory themselves");
        }
        return new Fields()
                .with("bareJvmMs", Fields.median(bareJvmMs))
                .with("statusMs", Fields.median(statusMs))
                .with("oneSendMs", Fields.median(oneSendMs));
    }

    private ProcessBuilder lanner(String... arguments) {
        ProcessBuilder command = installation.lanner(arguments).redirectOutput(Redirect.DISCARD);
        command.command()
                .addAll(List.of(
                        "--data", rig.server().endpoint().dataDirectory().toString()));
        return command;
    }
}
