package io.lanner.engine.access;

/**
 * One line of the audit log. It holds no secret and nothing of a message.
 *
 * @param user as it was claimed, for a sign-in that failed
 * @param from the interface and the address, where that is known
 */
public record AuditEvent(long timeMs, Kind kind, String user, String from, String what) {
    /** What it tells of. */
    public enum Kind {
        SIGN_IN,
        SIGN_IN_FAILED,
        REFUSAL,
        /** By a user who is no administrator, or to a temporary queue. */
        CHANGE,
        ADMINISTRATION
    }
}
