package io.lanner.core.address;

/** What is wrong with one part of an address. The parser, which has the whole text, turns it into the public error. */
final class Malformed extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final String rightForm;

    Malformed(String problem, String rightForm) {
        super(problem + "; write " + rightForm);
        this.problem = problem;
        this.rightForm = rightForm;
    }

    Malformed within(String part) {
        return new Malformed("in " + part + ", " + problem, rightForm);
    }
}
