package io.lanner.cli.receive;

import static io.lanner.fuzz.Claims.claim;

import io.lanner.core.wire.LookupIds;
import io.lanner.fuzz.Subject;

/** A lookup id on the command line. */
public final class LookupSubject {
    private LookupSubject() {}

    public static Subject subject() {
        return Subject.ofText("Lookup", LookupSubject::parses, "17", "first", "next:5");
    }

    private static boolean parses(String text) {
        long id;
        try {
            id = ((Lookup.ByLookupId) Lookup.ByLookupId.parse(text)).id();
        } catch (IllegalArgumentException e) {
            return false;
        }
        claim(id >= 0 && id < LookupIds.BEYOND, "the id is in range");
        return true;
    }
}
