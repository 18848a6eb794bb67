package io.lanner.embedded;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Engine;
import io.lanner.net.NetworkLoop;
import java.util.function.BiConsumer;

/**
 * What a server and its gateways need of a running queue manager. Not part of the public API.
 *
 * @param fileWriter writes a text under a name in the data directory, whole and for its owner alone
 */
public record Inside(NetworkLoop loop, Engine engine, Bytes ownerToken, BiConsumer<String, String> fileWriter) {}
