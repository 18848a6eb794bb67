package io.lanner.embedded;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Engine;
import io.lanner.net.ClientTls;
import io.lanner.net.NetworkLoop;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What a server and its gateways need of a running queue manager. Not part of the public API.
 *
 * @param tlsOfferer has the native listener take clients over TLS from now on
 * @param fileWriter writes a text under a name in the data directory, whole and for its owner alone
 */
public record Inside(
        NetworkLoop loop,
        Engine engine,
        Bytes ownerToken,
        Consumer<ClientTls> tlsOfferer,
        BiConsumer<String, String> fileWriter) {}
