package io.lanner.engine.access;

import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * What a host gives its engine for security.
 *
 * @param hashing for slow arithmetic
 * @param lookups for calls to the directory server, which may hang
 * @param audit is called on the engine's thread, and may not block
 */
public record Warden(Executor hashing, Executor lookups, Consumer<AuditEvent> audit) {}
