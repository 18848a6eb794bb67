package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.cli.service.Computer;
import io.lanner.cli.service.Platform;
import io.lanner.cli.service.ServiceCommands;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** Installs under a directory of its own, where the system's programs are scripts that note how they were called. */
@DisabledOnOs(OS.WINDOWS)
class ServiceTest {
    private static final String AWKWARD = "a b %h $HOME ${X} \"q\" 's' \\n & <x> ; {{name}}";

    @TempDir
    Path root;

    Path data;
    Path jar;

    @BeforeEach
    void makeSystem() throws IOException {
        data = root.resolve("var").resolve(AWKWARD);
        jar = root.resolve("build/lanner.jar");
        for (String directory :
                List.of("etc/systemd/system", "run/systemd/system", "Library/LaunchDaemons", "build/lib")) {
            Files.createDirectories(root.resolve(directory));
        }
        Files.writeString(jar, "first");
        Files.writeString(jar.resolveSibling("lib/old.jar"), "");
        for (String program : List.of("systemctl", "useradd", "chown", "runuser", "sudo")) {
            standIn(program, "");
        }
        standIn("id", "exit 1");
        standIn("dscl", "echo '_taken 450'");
        standIn("launchctl", "[ $1 != print ]");
    }

    @Test
    void systemdGetsAnAccountACopyOfTheBuildAndAUnit() throws IOException {
        assertThat(run(Platform.SYSTEMD, "install", "--data", data.toString(), "--account", "lanner"))
                .startsWith("Installed and started lanner, as lanner");

        assertThat(calls())
                .containsSubsequence(
                        "useradd --system",
                        "chown -R -P lanner " + data.toRealPath() + "\n",
                        "systemctl daemon-reload\nsystemctl enable lanner.service\nsystemctl start lanner.service\n");
        assertThat(root.resolve("opt/lanner-service/lanner.jar")).hasContent("first");
        assertThat(unit())
                .contains("User=lanner\n", "-jar /opt/lanner-service/lanner.jar serve", "TimeoutStopSec=120\n");
    }

    @Test
    void anUpgradeStopsItFirstAndUninstallingKeepsTheData() throws IOException {
        standIn("id", "");
        Files.writeString(Files.createDirectories(data).resolve("lanner.toml"), "stop-timeout = '5m'");
        run(Platform.SYSTEMD, "install", "--data", data.toString());
        Files.writeString(jar, "second");
        Files.move(jar.resolveSibling("lib/old.jar"), jar.resolveSibling("lib/new.jar"));
        assertThatThrownBy(() -> run(Platform.SYSTEMD, "install"))
                .hasMessageContaining("name its directory with --data");
        calls();

        run(Platform.SYSTEMD, "install", "--data", data.toString(), "--no-start");

        assertThat(calls()).contains("systemctl stop").doesNotContain("systemctl start", "useradd");
        assertThat(root.resolve("opt/lanner-service/lanner.jar")).hasContent("second");
        assertThat(root.resolve("opt/lanner-service/lib").toFile().list()).containsExactly("new.jar");
        assertThat(unit()).contains("TimeoutStopSec=330\n").doesNotContain("User=root");

        run(Platform.SYSTEMD, "uninstall");

        assertThat(calls()).containsSubsequence("systemctl stop", "systemctl disable", "systemctl daemon-reload");
        assertThat(root.resolve("etc/systemd/system")).isEmptyDirectory();
        assertThat(root.resolve("opt")).isEmptyDirectory();
        assertThat(data.resolve("lanner.toml")).exists();
        assertThatThrownBy(() -> run(Platform.SYSTEMD, "uninstall")).hasMessageContaining("there is no service lanner");
    }

    @Test
    void whatWouldKeepItFromStartingIsNamedAndNothingIsInstalled() throws IOException {
        refused("there is no account guest", "--account", "guest");
        refused("has a control character", "--java-option", "-Da=\nUser=root");
        refused("lower-case letters", "--instance", "../sshd");
        refused("make a link to it", "--java", "/it's/java");
        standIn("runuser", "[ $5 != -w ]");
        refused("lanner cannot reach", "--account", "lanner");
        Files.writeString(data.resolve("thesis.txt"), "");
        calls();
        refused("give it to lanner with chown -R", "--account", "lanner");
        assertThat(calls()).doesNotContain("chown");
        standIn("runuser", "exit 1");
        refused("lanner cannot run", "--account", "lanner");
        standIn("useradd", "echo no room; exit 4");
        refused("useradd exited with status 4: no room", "--account", "lanner");
        Files.delete(root.resolve("run/systemd/system"));
        refused("systemd is not running here");
        Files.writeString(data.resolve("lanner.toml"), "\nprot = 1");
        refused("line 2");

        assertThat(root.resolve("etc/systemd/system")).isEmptyDirectory();
        assertThat(root.resolve("opt")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void systemdReadsAwkwardPathsAsText() throws IOException {
        Path java = Tool.standIn(root.resolve("j d%k $X/java"), "");
        Path unit = Files.writeString(
                root.resolve("etc/lanner.service"),
                print("systemd", "--data", "/" + AWKWARD, "--java", java.toString()));
        ProcessBuilder verify = new ProcessBuilder("systemd-analyze", "verify", "--man=no", unit.toString());
        verify.environment().put("SYSTEMD_LOG_LEVEL", "debug");

        // It shows the command quoted for a shell, with its dollars still doubled.
        String shown = AWKWARD.replace("$", "$$").replaceAll("[\"$\\\\]", "\\\\$0");
        assertThat(Tool.output(verify).lines().filter(line -> line.matches(".*(lanner|Mounts|Command).*")))
                .noneMatch(line -> line.contains("lanner.service:") && line.matches("(?i).*(ignoring|unknown).*"))
                .anyMatch(line -> line.contains("RequiresMountsFor: /" + AWKWARD + " "))
                .anyMatch(line -> line.endsWith("serve --data \"/" + shown + "\""));
    }

    @Test
    void launchdGetsAFreeIdAndAPropertyListThatKeepsText() throws Exception {
        run(Platform.LAUNCHD, "install", "--instance", "b", "--data", data.toString(), "--java-option", "-XX:+UseG1GC");

        Path file = root.resolve("Library/LaunchDaemons/io.lanner-b.plist");
        assertThat(calls())
                .containsSubsequence("/Users/_lanner-b UniqueID 451\n", "launchctl bootstrap system " + file);
        DocumentBuilderFactory parser = DocumentBuilderFactory.newDefaultInstance();
        parser.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        Document plist = parser.newDocumentBuilder().parse(file.toFile());
        XPath path = XPathFactory.newDefaultInstance().newXPath();
        assertThat(path.evaluate("//array/string[last()]", plist)).isEqualTo(data.toString());
        assertThat(path.evaluate("//array", plist)).contains("UseG1GC").doesNotContain("UseSerialGC");
        assertThat(path.evaluate("//key[.='UserName']/following-sibling::*", plist))
                .isEqualTo("_lanner-b");

        run(Platform.LAUNCHD, "uninstall", "--instance", "b");

        assertThat(calls()).startsWith("launchctl bootout system/io.lanner-b\n");
        assertThat(file).doesNotExist();
    }

    @Test
    void theWindowsScriptKeepsTextAndItsHostStopsTheServerByEndingItsInput() throws IOException {
        String script = print("windows", "--data", "C:\\it's $x \u2019\\");
        assertThat(script).contains("$data = ('C:\\it''s $x ' + [char] 8217 + '')\n");
        Tool.require(
                Files.exists(Path.of("/usr/lib/mono/4.5/System.ServiceProcess.dll")) || !OS.LINUX.isCurrentOs(),
                "Mono's System.ServiceProcess (Debian: libmono-system-serviceprocess4.0-cil)");
        Path source = Files.writeString(root.resolve("Host.cs"), script.replaceFirst("(?s).*@'\n(.*)\n'@.*", "$1"));
        Tool.output("mcs", "-langversion:5", "-warnaserror", "-r:System.ServiceProcess", source.toString());
        Path server = Tool.standIn(root.resolve("java"), "printf '[%s]' \"$@\"; cat; echo ' stopped'");
        String argument = "a b %X% \"q\" & <x>";
        Files.write(root.resolve("service.txt"), List.of("lanner", "60", root.toString(), server.toString(), argument));

        Tool.output("mono", root.resolve("Host.exe").toString(), "--console");

        assertThat(root.resolve("service.log")).hasContent("[" + argument + "] stopped");
    }

    private void refused(String complaint, String... options) {
        String[] arguments = Stream.concat(Stream.of("install", "--data", data.toString()), Stream.of(options))
                .toArray(String[]::new);
        assertThatThrownBy(() -> run(Platform.SYSTEMD, arguments)).hasMessageContaining(complaint);
    }

    private String print(String platform, String... options) {
        Stream<String> arguments =
                Stream.concat(Stream.of("service", "print", "--platform", platform), Stream.of(options));
        return new Run(root, arguments.toArray(String[]::new)).ok();
    }

    /** The path has nothing but the stand-ins, so the real system is out of reach. */
    private String run(Platform platform, String... arguments) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Shell shell = new Shell(
                InputStream.nullInputStream(),
                new Output(out),
                System.err,
                Map.of("PATH", root.resolve("bin").toString()),
                "",
                (question, secret) -> Optional.empty());
        ServiceCommands.on(() -> new Computer(platform, root, jar)).run("lanner service", List.of(arguments), shell);
        return out.toString(UTF_8);
    }

    private void standIn(String program, String script) throws IOException {
        Tool.standIn(
                root.resolve("bin").resolve(program), "printf '%s\\n' \"${0##*/} $*\" >> \"${0%/*}/calls\"\n" + script);
    }

    /** Those since it was last asked. */
    private String calls() throws IOException {
        String calls = Files.readString(root.resolve("bin/calls"));
        Files.delete(root.resolve("bin/calls"));
        return calls;
    }

    private String unit() throws IOException {
        return Files.readString(root.resolve("etc/systemd/system/lanner.service"));
    }
}
