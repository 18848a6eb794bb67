package io.lanner.engine.access;

/**
 * Where a connection comes from.
 *
 * @param way its interface, such as {@code http}
 * @param address the client's, without a port; or empty
 * @param encrypted whether it is inside TLS
 * @param certificate the fingerprint of the one whose key the client has proved; or empty
 */
public record Origin(String way, String address, boolean encrypted, String certificate) {
    public static final Origin EMBEDDED = new Origin("embedded", "", false, "");

    @Override
    public String toString() {
        return address.isEmpty() ? way : way + " " + address;
    }
}
