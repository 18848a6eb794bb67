package io.lanner.gateway.connector;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a connector speaks. */
public enum Kind {
    SMTP_OUT,
    SMTP_IN,
    IMAP,
    JMS;

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public List<Option> required() {
        return switch (this) {
            case SMTP_OUT -> List.of(Option.HOST, Option.FROM, Option.TO);
            case SMTP_IN -> List.of(Option.PORT, Option.RECIPIENT);
            case IMAP -> List.of(Option.HOST, Option.USER);
            case JMS -> List.of(Option.DIRECTION, Option.JARS, Option.FACTORY, Option.DESTINATION);
        };
    }

    /** The required ones first. */
    public List<Option> options() {
        List<Option> optional = switch (this) {
            case SMTP_OUT -> List.of(Option.PORT, Option.TLS, Option.TRUST, Option.USER, Option.ALLOW_TO);
            case SMTP_IN -> List.of();
            case IMAP -> List.of(Option.PORT, Option.TLS, Option.TRUST, Option.FOLDER, Option.INTERVAL, Option.AFTER);
            case JMS ->
                List.of(Option.PROPERTY, Option.USER, Option.PASSWORD_PROPERTY, Option.PARK, Option.XA, Option.BATCH);
        };
        return Stream.of(required(), optional, List.of(Option.MAX_SIZE))
                .flatMap(List::stream)
                .toList();
    }
}
