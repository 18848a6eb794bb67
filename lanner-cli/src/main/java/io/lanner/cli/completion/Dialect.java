package io.lanner.cli.completion;

import io.lanner.cli.shell.Template;
import io.lanner.cli.syntax.Entry;
import io.lanner.cli.syntax.Word;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A shell, and how to write its script. The script has a table of all commands, so that a key press starts no JVM. A row
 * is a word, its kind and its description, with spaces between.
 */
enum Dialect {
    BASH("lanner.bash", "source <(lanner completion bash)"),
    ZSH("lanner.zsh", "source <(lanner completion zsh)"),
    FISH("lanner.fish", "lanner completion fish | source"),
    POWERSHELL("lanner.ps1", "lanner completion powershell | Out-String | Invoke-Expression");

    private final String template;
    final String loading;

    Dialect(String template, String loading) {
        this.template = template;
        this.loading = loading;
    }

    String script(Entry root) {
        return Template.fill(
                Dialect.class,
                template,
                Map.of(
                        "table", branches(root.name(), root).collect(Collectors.joining("\n")),
                        "walk", Template.fill(Dialect.class, "walk.sh", Map.of())));
    }

    private Stream<String> branches(String title, Entry entry) {
        List<String> rows = entry.words().stream().map(this::row).toList();
        String branch = switch (this) {
            case BASH, ZSH -> "    " + quoted(title) + ") rows=(" + String.join(" ", rows) + ") ;;";
            case FISH -> "        case " + quoted(title) + "; string join \\n -- " + String.join(" ", rows);
            case POWERSHELL -> "        " + quoted(title) + " = @(" + String.join(", ", rows) + ")";
        };
        List<Entry> members = entry instanceof Entry.Group group ? group.entries() : List.of();
        return Stream.concat(
                Stream.of(branch), members.stream().flatMap(member -> branches(title + " " + member.name(), member)));
    }

    private String row(Word word) {
        String firstSentence = this == BASH ? "" : word.description().replaceFirst("\\.( .*)?$", "");
        return quoted(word.name() + " " + word.kind().name().toLowerCase(Locale.ROOT) + " " + firstSentence);
    }

    private String quoted(String text) {
        String inner = switch (this) {
            case BASH, ZSH -> text.replace("'", "'\\''");
            case FISH -> text.replace("\\", "\\\\").replace("'", "\\'");
            case POWERSHELL -> text.replace("'", "''");
        };
        return "'" + inner + "'";
    }
}
