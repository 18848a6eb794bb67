package io.lanner.embedded;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Engine;
import io.lanner.net.NetworkLoop;

/** What a gateway needs of a running queue manager. Not part of the public API. */
public record Inside(NetworkLoop loop, Engine engine, Bytes ownerToken) {}
