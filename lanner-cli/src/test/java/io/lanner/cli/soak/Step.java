package io.lanner.cli.soak;

/** One send or one receive. After an exception it is tried again; an error ends the soak. */
interface Step {
    void take() throws Exception;
}
