package io.lanner.formats;

import static io.lanner.formats.Bodies.assertSame;
import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.resource;
import static io.lanner.formats.Bodies.withFormatter;
import static io.lanner.formats.Bodies.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.formats.PeerCases.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Exchanges bodies with Mono. Skipped where that is not installed, unless CI is set. */
class RealDotNetTest {
    private static final Class<?>[] LISTED = {Shop.Item.class, Shop.State.class, Shop.Rights.class};
    private static final List<Case> CASES = PeerCases.all();

    @TempDir
    static Path directory;

    private static boolean installed;

    @BeforeAll
    static void exchange() throws Exception {
        installed = canStart("mcs") && canStart("mono");
        if (!installed) {
            return;
        }
        for (Case each : CASES) {
            if (each.sent() != null) {
                Files.write(
                        directory.resolve("java-" + each.file()),
                        written(formatter(each), each.sent()).bodyBytes());
            }
        }
        for (String source : List.of("Peer.cs", "Types.cs")) {
            Files.write(directory.resolve(source), resource("dotnet/" + source));
        }
        run("mcs", "-out:Peer.exe", "Peer.cs", "Types.cs");
        run("mono", "Peer.exe", ".");
    }

    @TestFactory
    Stream<DynamicTest> javaReadsWhatDotNetWrites() {
        return CASES.stream()
                .map(each -> dynamicTest(each.file(), () -> {
                    requireMono();
                    byte[] body = Files.readAllBytes(directory.resolve("dotnet-" + each.file()));
                    Message message = each.file().endsWith(".xml") ? msmq(0, body) : binary(body);
                    assertSame(withFormatter(message, formatter(each)).body(each.asked()), each.read());
                }));
    }

    @TestFactory
    Stream<DynamicTest> dotNetReadsWhatJavaWrites() {
        return CASES.stream()
                .filter(each -> each.sent() != null)
                .map(each -> dynamicTest(each.file(), () -> {
                    requireMono();
                    assertThat(Files.readString(directory.resolve("verdict-" + each.file())))
                            .as(each.file())
                            .isEqualTo("same");
                }));
    }

    @TestFactory
    Stream<DynamicTest> javaReadsTheSameValuesFromItself() {
        return CASES.stream()
                .filter(each -> each.sent() != null)
                .map(each -> dynamicTest(
                        each.file(),
                        () -> assertSame(written(formatter(each), each.sent()).body(each.asked()), each.read())));
    }

    private static Formatter formatter(Case each) {
        return each.file().endsWith(".xml") ? new XmlMessageFormatter(LISTED) : new BinaryMessageFormatter(LISTED);
    }

    /** Called for each case, since Maven does not count a skipped factory. */
    private static void requireMono() {
        String missing = "needs Mono's mcs and mono on the PATH (Debian: mono-mcs)";
        assumeTrue(installed || Boolean.parseBoolean(System.getenv("CI")), missing);
        assertThat(installed).as(missing).isTrue();
    }

    private static boolean canStart(String program) throws InterruptedException {
        try {
            run(program, "--version");
            return true;
        } catch (IOException notFound) {
            return false;
        }
    }

    private static void run(String... command) throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
