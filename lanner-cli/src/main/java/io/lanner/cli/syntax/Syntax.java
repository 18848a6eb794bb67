package io.lanner.cli.syntax;

import io.lanner.cli.shell.Failure;
import io.lanner.core.address.Address;
import io.lanner.server.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * A command's arguments. They are declared to picocli by calls, since reading annotations would take longer than a
 * short command's work. A parser refuses a value with an {@link IllegalArgumentException}.
 */
public final class Syntax {
    private static final int HELP_COLUMNS = 100;

    private final CommandSpec spec = CommandSpec.create();
    private final Map<Argument<?>, ArgSpec> declared = new LinkedHashMap<>();
    private final List<List<Argument<?>>> rivals = new ArrayList<>();
    private final List<Argument<?>> queues = new ArrayList<>();

    Syntax() {}

    public Argument<Boolean> flag(String name, String description) {
        return declare(
                name,
                Boolean::valueOf,
                OptionSpec.builder(name).description(description).build());
    }

    public Argument<String> option(String name, String label, String description) {
        return option(name, label, Function.identity(), description);
    }

    public <T> Argument<T> option(String name, String label, Function<String, T> parser, String description) {
        return declare(
                name,
                parser,
                valued(name, label, description).type(String.class).build());
    }

    public <T> Argument<T> repeatable(String name, String label, Function<String, T> parser, String description) {
        return declare(
                name,
                parser,
                valued(name, label, description).type(String[].class).build());
    }

    /** An option that takes every word after it, whatever it looks like. */
    public Argument<String> remainder(String name, String label, String description) {
        OptionSpec.Builder option =
                valued(name, label, description).type(String[].class).hideParamSyntax(true);
        return declare(
                name,
                Function.identity(),
                option.parameterConsumer(Syntax::takeRemainder).build());
    }

    @SuppressWarnings("JdkObsolete") // The stack is picocli's choice.
    private static void takeRemainder(Stack<String> words, ArgSpec option, CommandSpec command) {
        if (words.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(), ((OptionSpec) option).longestName() + " needs " + option.paramLabel());
        }
        List<String> taken = new ArrayList<>();
        while (!words.isEmpty()) {
            taken.add(words.pop());
        }
        option.setValue(taken.toArray(new String[0]));
    }

    public <T> Argument<T> parameter(String label, Function<String, T> parser, String description) {
        return declare(
                label,
                parser,
                positional(label, description).arity("1").required(true).build());
    }

    public Argument<String> optionalParameter(String label, String description) {
        return declare(
                label,
                Function.identity(),
                positional(label, description).arity("0..1").build());
    }

    /** The {@code PATH} of a queue, in its standard form. */
    public Argument<String> queuePath() {
        return queuePath("PATH", "The queue: a name such as orders, or a path or format name.");
    }

    public Argument<String> queuePath(String label, String description) {
        Argument<String> path = parameter(label, text -> Address.parse(text).toString(), description);
        queues.add(path);
        return path;
    }

    /** At most one of these may be given. */
    public void exclusive(Argument<?>... arguments) {
        rivals.add(List.of(arguments));
    }

    private static OptionSpec.Builder valued(String name, String label, String description) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .description(description)
                .arity("1");
    }

    private PositionalParamSpec.Builder positional(String label, String description) {
        return PositionalParamSpec.builder()
                .index(Integer.toString(spec.positionalParameters().size()))
                .type(String.class)
                .paramLabel(label)
                .description(description);
    }

    private <T> Argument<T> declare(String name, Function<String, T> parser, ArgSpec declaration) {
        Argument<T> argument = new Argument<>(name, parser);
        spec.add(declaration);
        declared.put(argument, declaration);
        return argument;
    }

    List<Word> words() {
        List<Word> words = new ArrayList<>();
        declared.forEach((argument, declaration) -> words.add(new Word(
                declaration instanceof PositionalParamSpec parameter
                        ? Integer.toString(parameter.index().min() + 1)
                        : argument.name,
                queues.contains(argument) ? Word.Kind.QUEUE : kindOf(declaration),
                String.join(" ", declaration.description()))));
        words.add(Word.HELP);
        return words;
    }

    /** A value's label says what it is. */
    private static Word.Kind kindOf(ArgSpec declaration) {
        if (declaration.parameterConsumer() != null) {
            return Word.Kind.REST;
        }
        return switch (declaration.paramLabel()) {
            case "FILE" -> Word.Kind.FILE;
            case "DIR" -> Word.Kind.DIRECTORY;
            case "PATH" -> Word.Kind.QUEUE;
            default -> declaration.arity().max() == 0 ? Word.Kind.FLAG : Word.Kind.TEXT;
        };
    }

    /** Fills in the arguments. False if help was asked for instead. */
    boolean parse(String title, List<String> words) {
        spec.name(title)
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description(Word.HELP.description())
                        .build());
        // A body such as @file or -hello must not be taken for a file of arguments, or for -h.
        spec.parser().expandAtFiles(false).posixClusteredShortOptionsAllowed(false);
        try {
            if (new CommandLine(spec).parseArgs(words.toArray(new String[0])).isUsageHelpRequested()) {
                return false;
            }
        } catch (ParameterException e) {
            throw Failure.usage(explain(e) + "; see " + title + " --help");
        }
        declared.forEach(Syntax::fill);
        for (List<Argument<?>> group : rivals) {
            checkAtMostOne(group);
        }
        return true;
    }

    private static void fill(Argument<?> argument, ArgSpec declaration) {
        Object value = declaration.getValue();
        if (value instanceof String[] texts) {
            for (String text : texts) {
                argument.accept(text);
            }
        } else if (value != null && !value.equals(false)) {
            argument.accept(value.toString());
        }
    }

    private static void checkAtMostOne(List<Argument<?>> group) {
        Argument<?> first = null;
        for (Argument<?> argument : group) {
            if (argument.isGiven()) {
                if (first != null) {
                    throw Failure.usage(first.name + " and " + argument.name + " cannot be combined; choose one");
                }
                first = argument;
            }
        }
    }

    private String explain(ParameterException mistake) {
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (!unmatched.isUnknownOption()) {
                return "'" + word + "' is one argument too many; quote text that has spaces";
            }
            if (!word.startsWith("--")) {
                return "there is no option " + word + "; put -- before text that starts with a dash";
            }
            String name = word.split("=", 2)[0];
            List<String> options =
                    spec.options().stream().map(OptionSpec::longestName).toList();
            return "there is no option " + name + "; the nearest is " + Spelling.nearest(name, options);
        }
        String message = String.valueOf(mistake.getMessage());
        return Character.toLowerCase(message.charAt(0)) + message.substring(1);
    }

    String help(String summary, List<String> details) {
        spec.parser().separator(" ");
        spec.usageMessage()
                .width(HELP_COLUMNS)
                .longOptionsMaxWidth(30)
                .abbreviateSynopsis(true)
                .description(summary, "")
                .footerHeading("\n")
                .footer(details.toArray(new String[0]));
        return spec.commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing();
    }
}
