package io.lanner.core;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who may do what with a queue. This machine's administrators may do everything, whatever it says.
 *
 * @param owner may always read and change the list
 */
public record AccessList(String owner, List<Entry> entries) {
    /**
     * A denial beats whatever any entry allows.
     *
     * @param trustee as {@link Trustees} describes it
     */
    public record Entry(String trustee, Rights allowed, Rights denied) {}

    /** With no rights if the list has none for it. */
    public Entry entryOf(String trustee) {
        return entries.stream()
                .filter(entry -> entry.trustee().equals(trustee))
                .findFirst()
                .orElse(new Entry(trustee, Rights.NONE, Rights.NONE));
    }

    /** With that entry in place of its trustee's. An empty one is left out. */
    public AccessList with(Entry changed) {
        return new AccessList(
                owner,
                Stream.concat(
                                entries.stream()
                                        .filter(entry -> !entry.trustee().equals(changed.trustee())),
                                Stream.of(changed))
                        .filter(entry ->
                                !entry.allowed().isEmpty() || !entry.denied().isEmpty())
                        .sorted(Comparator.comparing(Entry::trustee))
                        .toList());
    }
}
