package io.lanner.gateway;

/** An outside protocol that is being served. */
public interface Gateway extends AutoCloseable {
    int port();

    /** Disconnects its clients. What they held goes back. */
    @Override
    void close();
}
