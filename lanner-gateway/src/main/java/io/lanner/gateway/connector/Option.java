package io.lanner.gateway.connector;

import io.lanner.gateway.json.Sizes;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be set on a connector. Each checks a typed value and gives it in its standard form, or throws an {@link IllegalArgumentException}. */
public enum Option {
    HOST("HOST", "The mail server.", text -> matching(text, "[\\w.:-]{1,253}", "a host, with no scheme or port")),
    PORT(
            "PORT",
            "Its port, by default that of the kind of TLS; for smtp-in, the one to listen on.",
            text -> number(text, 0xFFFF)),
    TLS(
            "KIND",
            "starttls, implicit or none. Default: starttls for SMTP, implicit for IMAP.",
            text -> choice(text, "starttls", "implicit", "none")),
    TRUST("FILE", "The certificates, in PEM, that vouch for the mail server. Default: the JDK's.", Option::path),
    USER("NAME", "Whom it signs in as.", Option::line),
    FROM("ADDRESS", "The sender of each mail.", Option::address),
    TO("ADDRESS", "Who gets each mail.", Option::address),
    ALLOW_TO(
            "ADDRESS",
            "An address or @domain that a message may name in its header send-to instead.",
            Option::addressOrDomain),
    RECIPIENT("ADDRESS", "An address or @domain for which mail is taken.", Option::addressOrDomain),
    FOLDER("NAME", "The folder to read. Default: INBOX.", Option::line),
    INTERVAL("DURATION", "How often it looks. Default: 30s.", Option::interval),
    AFTER(
            "WHAT",
            "seen, to take unread mail and mark it; or delete, to take all. Default: seen.",
            text -> choice(text, "seen", "delete")),
    DIRECTION("WAY", "out, from the queue to the provider; or in.", text -> choice(text, "in", "out")),
    JARS("FILE", "One of the provider's jars, or a directory of them.", Option::path),
    FACTORY("CLASS", "Its connection factory.", text -> matching(text, "[\\w$]+(\\.[\\w$]+)*", "a class's name")),
    PROPERTY("NAME=VALUE", "A property of the factory, such as brokerURL=tcp://mq:61616.", Option::property),
    PASSWORD_PROPERTY(
            "NAME",
            "The factory's property that takes the password, if it is not for signing in.",
            text -> matching(text, "\\w+", "a property's name")),
    DESTINATION("NAME", "The provider's queue.", Option::line),
    PARK(
            "NAME",
            "The provider's queue for what cannot be taken in. Default: the destination with .PARKED.",
            Option::line),
    XA(
            "WHETHER",
            "required, off, or auto to use it if the factory has it. Default: auto.",
            text -> choice(text, "required", "off", "auto")),
    BATCH("COUNT", "The most messages in one transaction, up to 1000. Default: 1000.", text -> number(text, 1000)),
    MAX_SIZE("SIZE", "The largest mail or body, up to 64MiB. Default: 25MiB.", Option::size);

    private static final String DOMAIN = "@[A-Za-z0-9]([A-Za-z0-9.-]{0,252})";
    private static final String ADDRESS = "[\\w!#$%&'*+/=?^`{|}~.-]{1,64}" + DOMAIN;
    private static final long LARGEST_BYTES = 64 << 20;

    private final String valueLabel;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // None has state.
    private final UnaryOperator<String> check;

    Option(String valueLabel, String description, UnaryOperator<String> check) {
        this.valueLabel = valueLabel;
        this.description = description;
        this.check = check;
    }

    /** As the command line has it, without the dashes in front. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String jsonName() {
        String[] words = key().split("-", 2);
        return words.length == 1
                ? words[0]
                : words[0] + Character.toUpperCase(words[1].charAt(0)) + words[1].substring(1);
    }

    public String valueLabel() {
        return valueLabel;
    }

    public String description() {
        return description;
    }

    public boolean repeats() {
        return this == TO || this == ALLOW_TO || this == RECIPIENT || this == JARS || this == PROPERTY;
    }

    /** Whether it has a say in who is given the password. */
    boolean steersPassword() {
        return switch (this) {
            case HOST, PORT, TLS, TRUST, JARS, FACTORY, PROPERTY, PASSWORD_PROPERTY -> true;
            default -> false;
        };
    }

    public String check(String typed) {
        return check.apply(typed.strip());
    }

    /** Whether an address is among those of a list, in which one may be a whole domain. */
    public static boolean isAmong(String address, Iterable<String> listed) {
        for (String each : listed) {
            String compared = each.startsWith("@") ? address.substring(Math.max(0, address.indexOf('@'))) : address;
            if (address.matches(ADDRESS) && compared.equalsIgnoreCase(each)) {
                return true;
            }
        }
        return false;
    }

    private static String matching(String text, String pattern, String what) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("'" + text + "' is not " + what);
        }
        return text;
    }

    private static String line(String text) {
        return matching(text, "\\P{Cntrl}{1,512}", "one line of text");
    }

    private static String address(String text) {
        return matching(text, ADDRESS, "a mail address, such as orders@example.com");
    }

    private static String addressOrDomain(String text) {
        return text.matches(DOMAIN) ? text : address(text);
    }

    private static String number(String text, int most) {
        return Long.toString(Values.number(text, 1, most));
    }

    private static String choice(String text, String... choices) {
        return Values.oneOf(Stream.of(choices).collect(Collectors.toMap(each -> each, each -> each)), text);
    }

    /** The server may run in another directory, or on another system. */
    private static String path(String text) {
        return matching(line(text), "([/\\\\]|[A-Za-z]:[/\\\\]).*", "an absolute path");
    }

    private static String interval(String text) {
        Duration interval = Values.duration(text);
        if (interval.toMillis() < 100 || interval.toDays() > 0) {
            throw new IllegalArgumentException("'" + text + "' is out of range; use 100ms to 23h");
        }
        return Values.format(interval);
    }

    private static String size(String text) {
        if (Sizes.parse(text) < 1 || Sizes.parse(text) > LARGEST_BYTES) {
            throw new IllegalArgumentException("'" + text + "' is out of range; use up to 64MiB");
        }
        return text;
    }

    /** The text stays out of the message. */
    private static String property(String text) {
        if (text.matches("(?is).*(password|secret)\\w*=.*|.*://[^/@]*:[^/@]*@.*")) {
            throw new IllegalArgumentException(
                    "a property is shown to administrators, so it cannot hold a password; use the user and the password, or password-property");
        }
        return matching(text, "\\w+=\\P{Cntrl}{0,2048}", "of the form NAME=VALUE");
    }
}
