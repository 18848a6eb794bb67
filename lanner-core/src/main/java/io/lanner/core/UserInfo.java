package io.lanner.core;

import java.util.List;

/**
 * Somebody who can sign in.
 *
 * @param groups without the prefix {@code group:}
 * @param certificates the SHA-256 fingerprints of those that sign it in, in hex
 * @param disabled by an administrator, or because the directory server no longer has it
 */
public record UserInfo(
        String name, List<String> groups, boolean hasPassword, List<String> certificates, boolean disabled) {
    public boolean isAdministrator() {
        return groups.stream().map(Trustees.GROUP::concat).anyMatch(Trustees::makesAdministrator);
    }
}
