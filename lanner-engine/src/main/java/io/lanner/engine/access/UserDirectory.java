package io.lanner.engine.access;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An outside server that knows people and their passwords. Calls block, and throw an {@link IOException} if it cannot say. */
public interface UserDirectory {
    /**
     * Somebody whom it knows.
     *
     * @param name as the server spells it
     * @param groups their distinguished names
     */
    record Person(String name, List<String> groups) {}

    /** Empty if the name or the password is wrong. */
    Optional<Person> signIn(String name, String password) throws IOException;

    Optional<Person> find(String name) throws IOException;
}
