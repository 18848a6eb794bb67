package io.lanner.http;

import java.time.Duration;

/**
 * What keeps careless or stuck clients from exhausting the server.
 *
 * @param strangers how many of the connections may not yet have shown the token; past this the oldest is dropped
 * @param stall how long a stranger may stay, and how long a body may stand still in either direction
 * @param idle how long a connection may rest between requests
 */
record Bounds(int connections, int strangers, Duration stall, Duration idle) {
    static final Bounds STANDARD = new Bounds(20_000, 8192, Duration.ofMinutes(1), Duration.ofMinutes(10));

    /** Every stranger may fill these two, so they are small. Larger properties go in JSON. */
    static final int LINE_BYTES = 4 << 10;

    static final int HEADER_BYTES = 16 << 10;

    /** JSON is parsed whole, on the event loop. */
    static final int JSON_BYTES = 8 << 20;

    /** A few bytes of JSON can make an object, so the bytes alone do not bound the memory. */
    static final int JSON_TOKENS = 500_000;

    /** Room for a message's 64 KiB of properties, each character escaped. */
    static final int STREAM_LINE_BYTES = 512 << 10;

    /** What is counted for the id or lease that each line of a streamed transaction leaves in memory. */
    static final int STREAM_ENTRY_BYTES = 96;

    static final int LEASES = 100_000;

    /** Each has a gate of its own, which buffers over a megabyte. */
    static final int LARGE_UPLOADS = 32;
}
