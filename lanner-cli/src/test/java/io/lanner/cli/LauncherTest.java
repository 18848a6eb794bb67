package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real script in a small tree, where {@code mvn} and {@code java} are scripts that say how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final Path PACKAGING = Path.of("..", "packaging");

    @TempDir
    Path temporary;

    Path root;
    Path source;

    @BeforeEach
    void makeTree() throws IOException {
        root = temporary.resolve("source tree");
        source = Files.createDirectories(root.resolve("lanner-cli/src/main")).resolve("Main.java");
        for (Path file : List.of(source, root.resolve("pom.xml"), root.resolve("lanner-cli/pom.xml"))) {
            Files.createFile(file);
        }
        script(root.resolve("lanner"), Files.readString(Path.of("..", "lanner")));
        script(root.resolve("packaging/launch.sh"), Files.readString(PACKAGING.resolve("launch.sh")));
        script(temporary.resolve("jdk/bin/mvn"), """
                #!/bin/sh
                cat
                echo built | tee -a builds.log
                [ ! -f broken ] && mkdir -p lanner-cli/target/lib && : > lanner-cli/target/lanner.jar
                """);
        script(temporary.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '[%s]' \"$@\"\ncat\n");
        Files.createSymbolicLink(temporary.resolve("link"), temporary.relativize(root.resolve("lanner")));
    }

    @Test
    void buildsOnceForTwoAtATimeAndLeavesTheStreamsAlone() throws Exception {
        for (Process launcher : List.of(launch(""), launch(""))) {
            assertThat(output(launcher)).startsWith("[-").endsWith("lanner.jar][send][two words][*]input");
        }

        assertThat(root.resolve("builds.log")).content().hasLineCount(1);
    }

    @Test
    void aChangedSourceIsBuiltBesideTheOldJars() throws Exception {
        String first = output(launch(""));
        assertThat(output(launch(""))).isEqualTo(first);

        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));

        assertThat(output(launch(""))).isNotEqualTo(first);
        assertThat(Path.of(first.replaceAll(".*\\[-jar]\\[(.*?)].*", "$1"))).exists();
    }

    @Test
    void theUsersOptionsComeLastAndMayChooseTheCollector() throws Exception {
        assertThat(output(launch("-XX:+UseParallelGC -Xmx64m")))
                .contains("[-XX:+UseParallelGC][-Xmx64m][-jar]")
                .doesNotContain("SerialGC", "G1GC");
    }

    @ParameterizedTest
    @CsvSource({
        "send orders, '', secret, false",
        "user list, '', '', false",
        "user add alice, '', lnr_token, true",
        "user password alice, '', '', true",
        "send --url lanner://localhost orders, '', secret, true",
        "send --url=lanner://localhost orders, '', '', true",
        "send orders, lanner://localhost, secret, true",
        "send orders, lanner://localhost, lnr_token, false"
    })
    void onlyAShortCommandThatMayHashAPasswordKeepsTheSecondCompiler(
            String command, String url, String password, boolean kept) throws Exception {
        ProcessBuilder builder = launcher("", command.split(" "));
        builder.environment().put("LANNER_URL", url);
        builder.environment().put("LANNER_PASSWORD", password);

        assertThat(output(builder.start()).contains("[-XX:TieredStopAtLevel=1]"))
                .isEqualTo(!kept);
    }

    @Test
    void aFailedBuildRunsNothingAndIsTriedAgain() throws Exception {
        Path broken = Files.createFile(root.resolve("broken"));
        Process launcher = launch("");
        assertThat(launcher.waitFor()).isEqualTo(1);
        assertThat(launcher.getInputStream()).isEmpty();

        Files.delete(broken);

        assertThat(output(launch(""))).contains("[send]");
    }

    @Test
    void theInstalledOneBuildsNothingAndKeepsAClassArchiveOnlyInTheUsersOwnHome() throws Exception {
        script(root.resolve("packaging/bin/lanner"), Files.readString(PACKAGING.resolve("bin/lanner")));
        Path jar = Files.createFile(root.resolve("packaging/lanner.jar"));
        Files.delete(temporary.resolve("link"));
        Files.createSymbolicLink(temporary.resolve("link"), root.resolve("packaging/bin/lanner"));

        assertThat(output(launch("")))
                .endsWith(jar.toRealPath() + "][send][two words][*]input")
                .doesNotContain("SharedArchiveFile");
        Path home = Files.createDirectory(temporary.resolve("home"));
        assertThat(output(launch(""))).startsWith("[-XX:SharedArchiveFile=" + home.resolve(".cache/lanner"));
        assertThat(root.resolve("builds.log")).doesNotExist();
    }

    private Process launch(String javaOptions) throws IOException {
        return launcher(javaOptions, "send", "two words", "*").start();
    }

    private ProcessBuilder launcher(String javaOptions, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(temporary.resolve("link").toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", temporary.resolve("jdk").toString());
        builder.environment().put("JAVA_OPTS", javaOptions);
        builder.environment().put("HOME", temporary.resolve("home").toString());
        builder.environment().remove("XDG_CACHE_HOME");
        builder.environment().put("PATH", temporary.resolve("jdk/bin") + ":" + System.getenv("PATH"));
        Path input = Files.writeString(Files.createTempFile(temporary, "input", ""), "input");
        return builder.redirectInput(input.toFile());
    }

    private static String output(Process launcher) throws Exception {
        String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);
        assertThat(launcher.waitFor()).isZero();
        return output;
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }
}
