package io.lanner.cluster;

import io.lanner.core.wire.Reply;

/**
 * What a replica that does not serve tells a client.
 *
 * @param httpUrl the leader's; empty if there is none, or it has no HTTP
 */
public record Directions(Reply.Elsewhere elsewhere, String httpUrl) {}
