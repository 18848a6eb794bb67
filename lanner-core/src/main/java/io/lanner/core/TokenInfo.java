package io.lanner.core;

import java.time.Instant;
import java.util.Map;

/**
 * A credential with which a program acts as a user.
 *
 * @param scope the only queues that it can use, each with the most that it may do there; empty if it is not narrowed
 */
public record TokenInfo(String name, String user, Map<String, Rights> scope, Instant expires) {}
