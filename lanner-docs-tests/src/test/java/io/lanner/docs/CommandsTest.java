package io.lanner.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cli.Lanner;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import io.lanner.server.Server;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's {@code lanner} commands in order, on a queue manager that has what the page takes for granted. */
class CommandsTest {
    /** These would change this computer, reach another, or need a value that only the reader has. Their options are looked up in the help instead. */
    private static final Pattern NOT_RUN = Pattern.compile(
            "^(serve|demo|console|service|connector add|data (restore|salvage|check)|transaction resolve|join)|--url|--webhook|--data|till-3|ldap-group:|rule alert");

    private static final Pattern COMMAND =
            Pattern.compile("^(?:sudo |\\w+=\\S+ )?(?:\\S*/)?lanner (.*?)(?: +[#|>&](?: .*)?)?$", Pattern.MULTILINE);
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private static final Map<String, List<String>> MEMBERS = Map.of(
            "enterprise.md", List.of("depot-2", "store-7", "london", "munich"),
            "routing.md", List.of("ny-1", "london-1", "shop"),
            "machines.md", List.of("warehouse"));

    private static final Map<String, List<String>> GIVEN = Map.of(
            "enterprise.md", List.of("directory list create outlets"),
            "export.md", List.of("queue create orders", "send orders first"),
            "msmq-protocols.md", List.of("queue create orders"),
            "routing.md", List.of("queue create ./orders"),
            "security.md", List.of("queue create orders"),
            "triggers.md", List.of("queue create orders"));

    private final Deque<Server> servers = new ArrayDeque<>();

    @TempDir
    Path home;

    static Stream<Page> pages() throws IOException {
        return Page.all().stream().filter(page -> !commandsOf(page).isEmpty());
    }

    private static List<String> commandsOf(Page page) {
        return COMMAND.matcher(String.join("", page.blocksIn("sh")).replace("\\\n", ""))
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    @AfterEach
    void stop() {
        servers.parallelStream().forEach(Server::close);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsCommandsSucceed(Page page) {
        serve("depot");
        for (String member : MEMBERS.getOrDefault(page.name(), List.of())) {
            serve(member);
            run(
                    member,
                    List.of(
                            "join",
                            run("depot", List.of("invite")).lines().findFirst().orElseThrow()));
        }
        GIVEN.getOrDefault(page.name(), List.of()).forEach(command -> run("depot", wordsOf(command)));

        for (String command : commandsOf(page)) {
            List<String> words = wordsOf(command);
            if (NOT_RUN.matcher(command).find()) {
                List<String> asking = Stream.concat(
                                words.stream().takeWhile(word -> !word.startsWith("--")), Stream.of("--help"))
                        .toList();
                String help = run("depot", asking);
                assertThat(words)
                        .filteredOn(word -> word.startsWith("--"))
                        .allSatisfy(option -> assertThat(help).contains(option));
            } else {
                run("depot", words);
            }
        }
    }

    private void serve(String name) {
        Path data = home.resolve(name);
        servers.push(Server.start(
                data,
                Settings.resolve(
                        data,
                        Map.of(Setting.NAME, name, Setting.PORT, "0", Setting.HTTP_PORT, "none"),
                        Map.of(),
                        Optional.empty()),
                Map.of()));
    }

    /** Files go to the test's own directory, and programs are one that is sure to be there. */
    private List<String> wordsOf(String command) {
        return WORD.matcher(command)
                .results()
                .map(word -> Stream.of(word.group(1), word.group(2), word.group(3))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow())
                .map(word -> word.matches("/backups/.*|.*\\.jsonl")
                        ? home.resolve(word.replace('/', '_')).toString()
                        : word)
                .map(word -> word.startsWith("/opt/")
                        ? ProcessHandle.current().info().command().orElseThrow()
                        : word)
                .toList();
    }

    private String run(String machine, List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Shell shell = new Shell(
                InputStream.nullInputStream(),
                new Output(out),
                new PrintStream(err, true, UTF_8),
                Map.of("LANNER_DATA", home.resolve(machine).toString()),
                "",
                (question, secret) -> Optional.of("what the reader types"));

        assertThat(Lanner.run(words, shell).status())
                .as(() -> words + ": " + err.toString(UTF_8))
                .isZero();
        return out.toString(UTF_8);
    }
}
