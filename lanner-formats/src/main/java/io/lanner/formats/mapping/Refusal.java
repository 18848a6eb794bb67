package io.lanner.formats.mapping;

import org.jspecify.annotations.Nullable;

/** Why a body cannot be read or written. The text is one line, and may name Java's types but nothing from the body. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private @Nullable String member;
    private int line;

    public Refusal(String reason) {
        super(reason);
    }

    public Refusal(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }

    /** Notes the member at fault. The first, and so the innermost, is kept. */
    public Refusal in(Member at) {
        if (member == null) {
            member = at.toString();
        }
        return this;
    }

    public Refusal atLine(int number) {
        line = number;
        return this;
    }

    /** The reason with its place. */
    public String describe() {
        return (line > 0 ? "at line " + line + ", " : "")
                + (member == null ? "" : "in " + member + ", ")
                + getMessage();
    }
}
