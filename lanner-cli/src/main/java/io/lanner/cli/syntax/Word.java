package io.lanner.cli.syntax;

/**
 * Something that may follow a command's name.
 *
 * @param name a command, an option, or a parameter's position from 1 on
 */
public record Word(String name, Kind kind, String description) {
    static final Word HELP = new Word("--help", Kind.FLAG, "Show this help.");

    /** What it is, or else what its value is. */
    public enum Kind {
        COMMAND,
        FLAG,
        TEXT,
        FILE,
        DIRECTORY,
        QUEUE,
        /** The rest of the command line. */
        REST
    }
}
