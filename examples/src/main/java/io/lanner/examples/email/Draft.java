package io.lanner.examples.email;

import java.util.List;

/** What somebody has written, with the names as they were typed. */
record Draft(List<String> to, String subject, String body) {
    /** It travels as the message's label, and has to leave room for "Re: " there. */
    static final int SUBJECT_CHARS = 200;

    /** Listing an inbox fetches every body, so they stay small. */
    static final int BODY_BYTES = 64 * 1024;

    /** Their addresses travel in a header, and a message's properties are limited. */
    static final int RECIPIENTS = 50;

    static final String LIMITS = "Limits: " + RECIPIENTS + " recipients, " + SUBJECT_CHARS + " characters of subject, "
            + BODY_BYTES / 1024 + " KiB of body.";

    Draft withTo(List<String> names) {
        return new Draft(names, subject, body);
    }
}
