package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real shells. To spare JVMs, their {@code lanner} repeats what the real one printed, if it is asked in the same way. */
@DisabledOnOs(OS.WINDOWS)
class CompletionTest {
    private static final String HOSTILE = "x$(touch hit) `touch hit` 'a' *";

    /** Types each line and a tab into an interactive shell, and has it print the words that result. */
    private static final String TYPIST = """
            zmodload zsh/zpty
            zpty shell ${=1}
            zpty -w shell "$2"
            shift 2
            zpty -r shell seen '*<ready>*'
            for line; do
              zpty -w shell "$line"$'\\t\\C-a'"printf '<%s>' "$'\\C-e'" end"
              zpty -r shell seen '*<end>*'
              print -r -- "<lanner>${${seen#*<lanner>}%<end>*}"
            done
            zpty -d shell
            """;

    @TempDir
    static Path home;

    /** What is typed before the tab, and what its last word becomes. */
    private static final Map<String, String> CASES = new LinkedHashMap<>();

    @BeforeAll
    static void prepare() throws IOException {
        Path data = home.resolve("my data");
        try (QueueManager manager = Embedded.open(data)) {
            manager.createQueue("orders");
            manager.createQueue(HOSTILE);
            Files.writeString(home.resolve("queues"), new Run(data, "completion", "queues").ok());
        }
        Tool.standIn(home.resolve("lanner"), "[ \"$*\" = 'completion queues --data=my data' ] && cat queues");
        Files.createFile(home.resolve("my file"));
        CASES.put("lanner rec", "receive");
        CASES.put("lanner directory contr", "controller");
        CASES.put("lanner queue create q --tran", "--transactional");
        CASES.put("lanner serve --log-s", "--log-size");
        CASES.put("lanner send q --file my\\ f", "my file");
        CASES.put("lanner status --data my", "my data/");
        CASES.put("lanner send --express --data my\\ data or", "orders");
        CASES.put("lanner move --data='my data' a or", "orders");
        CASES.put("lanner send --data my\\ data --label or", "or");
        CASES.put("lanner send --data my\\ data --on depot or", "or");
        CASES.put("lanner receive q --exec program --tim", "--tim");
        CASES.put("lanner peek --data 'my data' x", HOSTILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "zsh"})
    void aTabCompletesCommandsOptionsFilesAndQueues(String shell) throws IOException {
        Tool.output(shell, "-n", script(shell));
        List<String> command = new ArrayList<>(List.of("zsh", "-f", "-c", TYPIST, "typist"));
        command.add(shell.equals("bash") ? "bash --norc -i" : "zsh -f -i");
        command.add((shell.equals("zsh") ? "bindkey -e; autoload compinit; compinit -u -D; " : "") + "source ./" + shell
                + "; printf '<%s>' ready");
        command.addAll(CASES.keySet());

        // Zsh takes a directory's slash back when a space follows.
        List<String> lastWords = run(command)
                .lines()
                .map(line -> line.replaceFirst(".*<(.*)>$", "$1").replaceFirst("^my data$", "my data/"))
                .toList();

        assertThat(lastWords).containsExactlyElementsOf(CASES.values());
        assertThat(home.resolve("hit")).doesNotExist();
    }

    @Test
    void fishOffersTheSame() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "fish",
                "--no-config",
                "-c",
                "source " + script("fish") + "; for line in $argv; echo (complete -C $line | cut -f 1); end",
                "--"));
        command.addAll(CASES.keySet());

        assertThat(run(command).lines())
                .containsExactlyElementsOf(CASES.entrySet().stream()
                        .map(each -> each.getKey().endsWith(" " + each.getValue()) ? "" : each.getValue())
                        .toList());
        assertThat(home.resolve("hit")).doesNotExist();
    }

    @Test
    void askingForQueuesOpensNoStore() {
        new Run(home.resolve("my data"), "completion", "queues").fails(1, "my data");
    }

    @Test
    void thePowerShellScriptHasTheSameTable() {
        assertThat(new Run(home, "completion", "powershell").ok())
                .contains("'lanner queue purge' = @(", "'--file file Send this file''s bytes")
                .doesNotContain("{{");
    }

    private static String script(String shell) throws IOException {
        return Files.writeString(home.resolve(shell), new Run(home, "completion", shell).ok())
                .toString();
    }

    private static String run(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().merge("PATH", home.toString(), (rest, first) -> first + ":" + rest);
        builder.environment().putAll(Map.of("HOME", home.toString(), "TERM", "dumb", "HISTFILE", ""));
        return Tool.output(builder);
    }
}
