package io.lanner.jta;

import static io.lanner.jta.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server of the tests' own, one for the JVM. */
final class Postgres {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static Postgres shared;

    private final Path programs;
    private final Path directory = Scratch.directory("postgres", this::stop);
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private volatile Process server;

    private Postgres(Path programs) throws IOException, InterruptedException {
        this.programs = programs;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(directory.resolve("password"), password);
        if (ROOT) {
            var owner =
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
            Files.setOwner(directory, owner);
            Files.setOwner(directory.resolve("password"), owner);
        }
        Process init = run("initdb", "-D data -U lanner -A password --pwfile=password -E UTF8 --no-locale --no-sync");
        assertThat(init.waitFor()).as(this::log).isZero();
        start();
    }

    /** Running, and with nothing in it. Skips the test if PostgreSQL is not installed, except in CI. */
    static synchronized Postgres empty() throws IOException, InterruptedException, SQLException {
        if (shared == null) {
            Optional<Path> programs = findPrograms();
            String missing = "needs PostgreSQL's initdb and postgres (Debian: postgresql)";
            assumeTrue(programs.isPresent() || Boolean.parseBoolean(System.getenv("CI")), missing);
            assertThat(programs).as(missing).isPresent();
            shared = new Postgres(programs.get());
        } else if (!shared.server.isAlive()) {
            shared.start();
        }
        shared.database().reset();
        return shared;
    }

    private static Optional<Path> findPrograms() {
        File[] debian = new File("/usr/lib/postgresql").listFiles();
        return Stream.concat(
                        Stream.of(debian == null ? new File[0] : debian).map(version -> new File(version, "bin")),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(File::new))
                .filter(bin -> new File(bin, "initdb").canExecute() && new File(bin, "postgres").canExecute())
                .map(File::toPath)
                .findFirst();
    }

    Database database() {
        return new Database("jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=lanner&password=" + password);
    }

    void start() {
        eventually(() -> {
            // A start is refused for as long as a killed process still has the shared memory.
            if (server == null || !server.isAlive()) {
                // Only processes are killed, so what has been written needs no sync.
                server = run(
                        "postgres",
                        "-D data -h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off"
                                + " -c max_prepared_transactions=50 -c dynamic_shared_memory_type=mmap");
            }
            assertThat(answers()).as(this::log).isTrue();
        });
    }

    /** SIGKILL for each of its processes. The first is frozen meanwhile, or it would shut the others down in order. */
    void kill() throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + server.pid())
                        .start()
                        .waitFor())
                .isZero();
        server.descendants().forEach(ProcessHandle::destroyForcibly);
        server.destroyForcibly().waitFor();
    }

    /** SIGQUIT, since it then waits for no client and still frees its shared memory. */
    private void stop() throws IOException, InterruptedException {
        if (server != null && server.isAlive()) {
            new ProcessBuilder("sh", "-c", "kill -QUIT " + server.pid()).start().waitFor();
            server.waitFor();
        }
    }

    private boolean answers() {
        try {
            DriverManager.getConnection(database().url()).close();
            return true;
        } catch (SQLException notYet) {
            return false;
        }
    }

    /** PostgreSQL refuses to run as root. Unlike su, setpriv leaves no process between it and us. */
    private Process run(String program, String arguments) throws IOException {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments.split(" ")));
        return new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    private String log() {
        return Checks.contentOf(directory.resolve("log"));
    }
}
