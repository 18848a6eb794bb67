package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.store.Geometry;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a host tells its engine.
 *
 * @param name the machine's name from now on; null keeps the stored one
 * @param firstName asked only when neither gives a name
 * @param port where clients reach it over TCP, or 0
 * @param quota the most that all queues together may hold, in bytes
 * @param mandate null unless it leads replicas
 */
public record Settings(
        @Nullable String name,
        Supplier<String> firstName,
        int port,
        Bytes ownerToken,
        long quota,
        Geometry geometry,
        @Nullable Mandate mandate) {}
