package io.lanner.cli.syntax;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.server.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A word of the command line: a command, or a group of them. */
public sealed interface Entry {
    String name();

    String summary();

    /** What may come next. */
    List<Word> words();

    /**
     * Carries out the rest of the command line.
     *
     * @param title the words that led here, this one included
     * @param arguments the words after it
     */
    Exit run(String title, List<String> arguments, Shell shell) throws IOException;

    /** A command, which is made only if it is the one asked for. */
    record Single(String name, String summary, Supplier<Command> factory) implements Entry {
        @Override
        public List<Word> words() {
            return factory.get().syntax.words();
        }

        @Override
        public Exit run(String title, List<String> arguments, Shell shell) throws IOException {
            Command command = factory.get();
            if (command.syntax.parse(title, arguments)) {
                return command.run(shell);
            }
            shell.out().line(command.syntax.help(summary, command.details()));
            return Exit.DONE;
        }
    }

    record Group(String name, String summary, String footer, List<Entry> entries) implements Entry {
        @Override
        public List<Word> words() {
            List<Word> words = new ArrayList<>();
            entries.forEach(entry -> words.add(new Word(entry.name(), Word.Kind.COMMAND, entry.summary())));
            words.add(Word.HELP);
            return words;
        }

        @Override
        public Exit run(String title, List<String> arguments, Shell shell) throws IOException {
            if (arguments.isEmpty()) {
                throw Failure.usage("name a command: " + String.join(", ", names()) + "; see " + title + " --help");
            }
            String word = arguments.get(0);
            List<String> rest = new ArrayList<>(arguments.subList(1, arguments.size()));
            if (word.equals("help") && !rest.isEmpty()) {
                rest.add("--help");
                return run(title, rest, shell);
            }
            if (List.of("help", "--help", "-h").contains(word)) {
                return help(title, shell.out());
            }
            for (Entry entry : entries) {
                if (entry.name().equalsIgnoreCase(word)) {
                    return entry.run(title + " " + entry.name(), rest, shell);
                }
            }
            throw Failure.usage(
                    word.startsWith("-")
                            ? "options go after the command's name; see " + title + " --help"
                            : "there is no command '" + word + "'; the nearest is '" + title + " "
                                    + Spelling.nearest(word, names()) + "'");
        }

        private List<String> names() {
            return entries.stream().map(Entry::name).toList();
        }

        private Exit help(String title, Output out) throws IOException {
            out.line("Usage: " + title + " COMMAND [OPTIONS]\n" + summary + "\n\nCommands:");
            Table table = new Table();
            for (Entry entry : entries) {
                table.row("", entry.name(), entry.summary());
            }
            table.print(out);
            out.line("\n" + footer + "See '" + title + " COMMAND --help' for a command's options.");
            return Exit.DONE;
        }
    }
}
