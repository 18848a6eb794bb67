package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.cli.syntax.Entry;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            recieve q                       | the nearest is 'lanner receive'
            queue craete q                  | the nearest is 'lanner queue create'
            queue                           | name a command: create, list
            --json status                   | options go after
            send                            | 'PATH'
            send q a b                      | 'b' is one argument too many
            send q a --lable x              | the nearest is --label
            send q -hello                   | put -- before text
            send q a --label                | --label
            send a/b/c/d x                  | PATH:
            send q a --priority 8           | --priority: '8' is not a whole number from 0 to 7
            send q a --header x             | NAME=VALUE
            send q a --response-queue a/b/c | --response-queue:
            send q a --lines                | BODY and --lines cannot be combined
            send q a --atomic               | --atomic needs --lines
            send q caf\uFFFD                | use a UTF-8 locale
            receive q --timeout 5           | '5' is not a duration
            receive q --count 0             | at least 1
            receive q --all --follow        | cannot be combined
            receive q --raw --json          | cannot be combined
            receive q --id 17               | a message id is a GUID
            receive q --exec                | --exec needs COMMAND
            queue create q --quota big      | 'big' is not a size
            queue set q                     | nothing to set
            serve --port http               | --port: 'http' is not a port
            status --data d --url lanner:1  | cannot be combined
            """)
    void wrongUsageIsOneLineAndTouchesNothing(String line, String complaint) {
        new Run(temporary.resolve("data"), line.split(" ", -1)).fails(2, complaint);

        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void anOverLongLabelNamesTheLimit() {
        new Run(temporary, "send", "q", "a", "--label", "x".repeat(250)).fails(2, "--label", "249");
        new Run(temporary, "queue", "create", "q", "--label", "x".repeat(125)).fails(2, "--label", "124");
    }

    @Test
    void everyCommandHasHelp() {
        checkHelp(Commands.all(), List.of());
    }

    private void checkHelp(Entry entry, List<String> words) {
        String help = new Run(
                        temporary,
                        Stream.concat(words.stream(), Stream.of("--help")).toArray(String[]::new))
                .ok();
        assertThat(help).startsWith("Usage: lanner " + String.join(" ", words)).contains(entry.summary());
        if (entry instanceof Entry.Group group) {
            for (Entry member : group.entries()) {
                checkHelp(
                        member,
                        Stream.concat(words.stream(), Stream.of(member.name())).toList());
            }
        }
    }

    @Test
    void theVersionComesFromTheBuild() {
        assertThat(new Run(temporary, "--version").ok()).matches("lanner \\d+\\.\\d+\\.\\d+\\S*\n");
    }
}
