package io.lanner.core.address;

/** What the name of a machine or a domain may hold. Checks the spelling only, and never resolves anything. */
final class Hosts {
    private Hosts() {}

    static void checkHost(String host) {
        if (host.indexOf(':') >= 0) {
            if (!IpLiterals.isV6(host)) {
                throw new Malformed(Quoting.quote(host) + " is not an IPv6 address", Machine.FORM);
            }
            return;
        }
        checkName("machine name", host, Machine.FORM);
        if (isDottedDigits(host) && !IpLiterals.isV4(host)) {
            throw new Malformed(Quoting.quote(host) + " is not an IPv4 address", Machine.FORM);
        }
    }

    static void checkDomain(String domain) {
        checkName("domain", domain, "DL=guid@example.com");
    }

    private static void checkName(String what, String name, String rightForm) {
        Names.checkLength(what, name, Machine.MAX_HOST_LENGTH, rightForm);
        int at = 0;
        while (at < name.length()) {
            int codePoint = name.codePointAt(at);
            if (!isAllowed(codePoint)) {
                throw new Malformed("the " + what + " contains " + Quoting.quote(codePoint), rightForm);
            }
            at += Character.charCount(codePoint);
        }
        if (name.startsWith(".") || name.contains("..")) {
            throw new Malformed("the " + what + " has a dot with no name before it", rightForm);
        }
    }

    /** Windows allows underscores and the letters of any script in a computer's name. */
    private static boolean isAllowed(int codePoint) {
        int type = Character.getType(codePoint);
        return Character.isLetterOrDigit(codePoint)
                || "-_.".indexOf(codePoint) >= 0
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isDottedDigits(String host) {
        for (int i = 0; i < host.length(); i++) {
            if (host.charAt(i) != '.' && !Ascii.isDigit(host.charAt(i))) {
                return false;
            }
        }
        return host.indexOf('.') >= 0;
    }
}
