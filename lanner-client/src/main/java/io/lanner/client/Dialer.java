package io.lanner.client;

import java.io.IOException;
import java.util.OptionalInt;

/** Knows how to reach one queue manager. Its {@code toString} names that one in errors. */
public interface Dialer {
    /** Connects afresh. An {@link IOException} may pass and is tried again; any other exception is final. */
    Line dial() throws IOException;

    /**
     * A new connection, and the credential to use on it.
     *
     * @param trusted whether the other end is known to be the queue manager, and nobody can listen in
     * @param expectedPort the port that the queue manager must claim, where no proxy can stand in between
     */
    record Line(Transport transport, Credential credential, boolean trusted, OptionalInt expectedPort) {}
}
