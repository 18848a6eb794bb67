package io.lanner.core.address;

import java.util.Locale;

/**
 * The machine in an address. The constructor throws {@link IllegalArgumentException} for one that no address can hold.
 *
 * @param host {@code .} for this machine, or a name, an IPv4 address or an IPv6 address without brackets; lower-cased
 * @param port 0 if none was given
 */
public record Machine(String host, int port) {
    /** MSMQ's limit on a machine's name. */
    public static final int MAX_HOST_LENGTH = 256;

    /** This machine. */
    public static final Machine DOT = new Machine(".", 0);

    static final int MAX_PORT = 65_535;
    static final String FORM = "the machine as ., store-7, 10.0.0.7, store-7:1801 or [::1]:1801";

    public Machine {
        // Lower-casing is slow on some long texts, and never shortens one.
        Names.checkLength("machine name", host, MAX_HOST_LENGTH, FORM);
        host = host.toLowerCase(Locale.ROOT);
        if (port < 0 || port > MAX_PORT) {
            throw badPort();
        }
        if (!host.equals(".")) {
            Hosts.checkHost(host);
        } else if (port != 0) {
            throw new Malformed("the machine . takes no port", "localhost:" + port);
        }
    }

    /** Whether this is {@code .}. Other names may also mean this machine, but only a queue manager can tell. */
    public boolean isDot() {
        return host.equals(".");
    }

    /** Whether the host is one of the names that every machine has for itself. */
    public boolean isLoopback() {
        return isDot() || host.equals("localhost") || host.equals("127.0.0.1") || host.equals("::1");
    }

    /** The machine as an address has it: {@code store-7}, {@code store-7:1801} or {@code [::1]:1801}. */
    @Override
    public String toString() {
        String bracketed = host.indexOf(':') < 0 ? host : "[" + host + "]";
        return port == 0 ? bracketed : bracketed + ':' + port;
    }

    /** Reads what {@link #toString} writes. */
    public static Machine parse(String text) {
        if (text.startsWith("[")) {
            return parseBracketed(text);
        }
        int colon = text.indexOf(':');
        if (colon < 0) {
            return new Machine(text, 0);
        }
        if (colon != text.lastIndexOf(':')) {
            throw new Malformed("the machine has several colons and no brackets", FORM);
        }
        return new Machine(text.substring(0, colon), parsePort(text.substring(colon + 1)));
    }

    private static Machine parseBracketed(String text) {
        int close = text.indexOf(']');
        if (close < 0 || text.lastIndexOf(':', close) < 0) {
            throw new Malformed("brackets must enclose an IPv6 address", FORM);
        }
        String host = text.substring(1, close);
        if (close == text.length() - 1) {
            return new Machine(host, 0);
        }
        if (text.charAt(close + 1) != ':') {
            throw new Malformed("only a port may follow the brackets", FORM);
        }
        return new Machine(host, parsePort(text.substring(close + 2)));
    }

    private static int parsePort(String text) {
        int port = Ascii.decimal(text);
        if (port < 1) {
            throw badPort();
        }
        return port;
    }

    private static Malformed badPort() {
        return new Malformed("the port is not a number from 1 to 65535", FORM);
    }
}
