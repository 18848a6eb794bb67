package io.lanner.client;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/** Knows how to reach one queue manager. Its {@code toString} names that one in errors. */
public interface Dialer {
    /** Connects afresh. An {@link IOException} may pass and is tried again; any other exception is final. */
    Line dial() throws IOException;

    /** Those that it chooses among. */
    default ReplicaList replicas() {
        return new ReplicaList(List.of());
    }

    /**
     * A new connection, and the credential to use on it.
     *
     * @param trusted whether the other end is known to be the queue manager, and nobody can listen in
     * @param expectedPort the port that the queue manager must claim, where no proxy can stand in between
     * @param replicas hears what the other end says of them
     */
    record Line(
            Transport transport,
            Credential credential,
            boolean trusted,
            OptionalInt expectedPort,
            ReplicaList replicas) {
        /** For a dialer that has no choice of where to dial. */
        public Line(Transport transport, Credential credential, boolean trusted, OptionalInt expectedPort) {
            this(transport, credential, trusted, expectedPort, new ReplicaList(List.of()));
        }
    }
}
