package io.lanner.core.address;

/** Recognises IP addresses. {@code InetAddress} would ask DNS about text that is not one. */
final class IpLiterals {
    private static final int V6_GROUPS = 8;

    private IpLiterals() {}

    static boolean isV4(String text) {
        int start = 0;
        for (int octet = 0; octet < 3; octet++) {
            int dot = text.indexOf('.', start);
            if (dot < 0 || !isOctet(text.substring(start, dot))) {
                return false;
            }
            start = dot + 1;
        }
        return isOctet(text.substring(start));
    }

    static boolean isMulticast(String text) {
        if (!isV4(text)) {
            return false;
        }
        int firstOctet = Ascii.decimal(text.substring(0, text.indexOf('.')));
        return firstOctet >= 224 && firstOctet <= 239;
    }

    static boolean isV6(String text) {
        int lastGroup = text.lastIndexOf(':') + 1;
        // An IPv4 address at the end stands for two groups.
        String hex = isV4(text.substring(lastGroup)) ? text.substring(0, lastGroup) + "0:0" : text;
        int gap = hex.indexOf("::");
        if (gap < 0) {
            return countGroups(hex) == V6_GROUPS;
        }
        int before = countGroups(hex.substring(0, gap));
        int after = countGroups(hex.substring(gap + 2));
        return before >= 0 && after >= 0 && before + after < V6_GROUPS;
    }

    /** The number of hex groups between colons, or -1 if one is malformed. */
    private static int countGroups(String text) {
        if (text.isEmpty()) {
            return 0;
        }
        String[] groups = text.split(":", -1);
        for (String group : groups) {
            if (!Ascii.isHex(group, 4)) {
                return -1;
            }
        }
        return groups.length;
    }

    /** Refuses a leading zero, which some resolvers read as octal and others as decimal. */
    private static boolean isOctet(String text) {
        int value = Ascii.decimal(text);
        return value >= 0 && value <= 255 && (text.length() == 1 || text.charAt(0) != '0');
    }
}
