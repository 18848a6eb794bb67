package io.lanner.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lanner.QueueManager;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** Runs the tests in {@code dotnet/Lanner.Messaging.Tests}. {@code -Ddotnet.only=TEXT} picks those with that in their names. */
class DotNetClientTest {
    private static final Path SOURCES = Path.of("../dotnet").toAbsolutePath().normalize();
    private static final Path BUILT = SOURCES.resolve("target/bin/Lanner.Messaging.Tests/release");

    @TempDir
    static Path shared;

    private static boolean built;
    private static Served depot;

    /** The server with TLS, and any process that has outlived a test's timeout. */
    @AfterAll
    static void endChildren() {
        ProcessHandle.current().descendants().forEach(child -> {
            child.destroyForcibly();
            child.onExit().join();
        });
    }

    private static void build() throws IOException, InterruptedException {
        Programs.require("dotnet");
        if (!built) {
            Programs.succeed(
                    "dotnet",
                    "build",
                    "--configuration=Release",
                    "--disable-build-servers",
                    SOURCES.resolve("Lanner.slnx").toString());
            built = true;
        }
    }

    @TestFactory
    Stream<DynamicTest> onDotNet() throws Exception {
        return run("dotnet");
    }

    /** It stands for .NET Framework: the same old class library, with BinaryFormatter. */
    @TestFactory
    Stream<DynamicTest> onMono() throws Exception {
        return run("mono");
    }

    @Test
    void thePackageHoldsTheLibraryAndDependsOnNothing(@TempDir Path output) throws Exception {
        build();
        Programs.succeed(
                "dotnet",
                "pack",
                "--no-build",
                "--disable-build-servers",
                "--output",
                output.toString(),
                SOURCES.resolve("Lanner.Messaging").toString());
        try (Stream<Path> files = Files.list(output);
                ZipFile zip = new ZipFile(files.findFirst().orElseThrow().toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).contains("lib/netstandard2.0/Lanner.Messaging.dll");
            assertThat(zip.getInputStream(zip.getEntry("Lanner.Messaging.nuspec")))
                    .asString(UTF_8)
                    .doesNotContain("<dependency ");
        }
    }

    private static Stream<DynamicTest> run(String runtime) throws IOException, InterruptedException {
        try {
            Programs.require(runtime);
            build();
        } catch (TestAbortedException missing) {
            // As a test, since Maven does not count a skipped factory.
            return Stream.of(dynamicTest(runtime, () -> {
                throw missing;
            }));
        }
        try (Served server = new Served(shared.resolve(runtime), "--name", "shop")) {
            asOwner(server, manager -> {
                manager.users().add("alice", "a long enough password");
                return "";
            });
            ProcessBuilder tests = Programs.command(
                    runtime, BUILT.resolve("Lanner.Messaging.Tests.dll").toString());
            tests.command().add(System.getProperty("dotnet.only", "Tests."));
            if (runtime.equals("mono")) {
                // The depot takes one member of that name, and restarts are slow and no different here.
                tests.command().addAll(List.of("-TwoMachines", "-KilledServer"));
            }
            tests.environment().put("LANNER_DATA", server.data.toString());
            tests.environment().put("MONO_PATH", BUILT.resolve("mono").toString());
            Path errors = shared.resolve(runtime + ".errors");
            Process process = tests.redirectError(errors.toFile()).start();
            List<String> results = converse(process, server);
            assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
            assertThat(results).hasSizeGreaterThanOrEqualTo(System.getProperty("dotnet.only") == null ? 1 : 0);
            return results.stream()
                    .map(line -> dynamicTest(
                            line.split(" ", 3)[1],
                            () -> assertThat(line.startsWith("PASS "))
                                    .as(line.replace('\t', '\n'))
                                    .isTrue()));
        }
    }

    private static List<String> converse(Process process, Served server) throws IOException {
        List<String> results = new ArrayList<>();
        try (BufferedReader lines = process.inputReader(UTF_8);
                Writer answers = process.outputWriter(UTF_8)) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith("@")) {
                    answers.append(serve(line.split(" ", 2), server))
                            .append('\n')
                            .flush();
                } else {
                    results.add(line);
                }
            }
        }
        return results;
    }

    private static String serve(String[] request, Served server) throws IOException {
        switch (request[0]) {
            case "@kill" -> server.close();
            case "@start" -> server.start();
            case "@tls" -> {
                return depot().data.toString();
            }
            case "@join" -> {
                List<String> address = List.of("127.0.0.1:" + depot().port());
                String invitation =
                        asOwner(depot(), manager -> manager.machines().invite(Duration.ofMinutes(5), address));
                return asOwner(server, manager -> {
                    manager.machines().join(invitation);
                    return "";
                });
            }
            case "@prepared" -> {
                return asOwner(server, manager -> "" + manager.prepared().list().size());
            }
            case "@answer" -> {
                return asOwner(server, manager -> {
                    JavaPeer.answer(manager, request[1]);
                    return "";
                });
            }
            default -> throw new IllegalArgumentException("unknown request " + request[0]);
        }
        return "";
    }

    /** A second machine. It is off loopback, which is what makes HTTP take TLS. */
    private static Served depot() throws IOException {
        depot = depot != null ? depot : new Served(shared.resolve("depot"), "--name", "depot", "--bind", "0.0.0.0");
        return depot;
    }

    private static String asOwner(Served server, Function<QueueManager, String> task) {
        try (QueueManager manager = QueueManager.connect(server.data)) {
            return task.apply(manager);
        }
    }
}
