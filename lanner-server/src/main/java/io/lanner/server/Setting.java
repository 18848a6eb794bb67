package io.lanner.server;

import io.lanner.core.wire.Protocol;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What can be set on a server. Each has a flag, a {@code LANNER_*} variable and a key in the file. */
public enum Setting {
    NAME("NAME", "This queue manager's machine name. It is remembered; the first default is the host's name."),
    BIND("ADDRESS", "The address to listen on. Any but loopback takes TLS; 0.0.0.0 for all. Default: 127.0.0.1."),
    PORT("PORT", "The port to listen on; 0 picks a free one. Default: " + Protocol.DEFAULT_PORT + "."),
    HTTP_PORT(
            "PORT",
            "The port of the HTTP API; 0 picks a free one, and none turns it off. Default: " + ServerOptions.HTTP_PORT
                    + ", or a free one if that is taken."),
    HTTP_HOSTS(
            "NAMES",
            "Further names under which browsers and programs reach the HTTP port, such as a proxy's, with commas"
                    + " between. Any other Host header is refused."),
    AMQP_PORT("PORT", "The port for AMQP 1.0, usually 5672; 0 picks a free one. Default: none."),
    MSMQ_PEERS(
            "MACHINES",
            "The MSMQ machines that may send here and be sent to, with commas between: till-3, till-3=10.0.0.7 or 10.0.0.0/24. Default: none."),
    MSMQ_PORT("PORT", "The port for MSMQ's binary protocol; none turns it off. Default: 1801, if there are peers."),
    MSMQ_PING_PORT("PORT", "The UDP port for the pings of Windows XP and Server 2003, which use 3527. Default: none."),
    MSMQ_NAMES("NAMES", "Further names by which MSMQ machines address this one. They are told the first."),
    MSMQ_TRUST("FILE", "The certificates, in PEM, that vouch for MSMQ machines over HTTPS. Default: the JDK's."),
    MSMQ_CAPTURE("DIR", "Record every packet of MSMQ's protocols there, bodies too. Default: none."),
    SRMP_PORT("PORT", "A port for SRMP without TLS, usually 80. The HTTP port takes it too. Default: none."),
    SRMP_URL(
            "URL",
            "How MSMQ machines reach this one over SRMP, such as https://mq.example.com. Default: its name and port."),
    ADVERTISE("ADDRESSES", "What other machines should dial instead, as host:port, with commas between."),
    REPLICAS(
            "ADDRESSES",
            "Run as one of three or five replicas, which listen for one another there: host:port, with commas between. Default: none."),
    REPLICA_ADDRESS("ADDRESS", "Which of those this one is."),
    REPLICA_SECRET_FILE("FILE", "Holds the secret that the replicas share, of 16 characters or more."),
    QUOTA("SIZE", "The most that all queues together may hold, such as 20GiB. Default: none."),
    STOP_TIMEOUT("DURATION", "How long a stop waits for triggers' actions before it ends them. Default: 90s."),
    LOG_SIZE("SIZE", "The size at which a file in DIR/logs gives way to a new one. Default: 10MiB."),
    LOG_FILES("COUNT", "How many of those are kept; 0 logs to standard error alone. Default: 5."),
    TLS_CERTIFICATE(
            "FILE",
            "The certificate and its chain, in PEM, that clients are shown. A change needs no restart. Default: DIR/tls.crt."),
    TLS_KEY("FILE", "Its key, in PEM. Default: the certificate's file if that is given, else DIR/tls.key."),
    LDAP_URL("URL", "A directory server that signs people in: ldaps://host, or ldap://host with StartTLS."),
    LDAP_BASE("DN", "Where its people and groups are, such as dc=example,dc=com."),
    LDAP_SEARCHER("DN", "The account that looks them up. Default: none."),
    LDAP_PASSWORD_FILE("FILE", "Holds that account's password."),
    LDAP_FILTER("FILTER", "What a person's entry has to fit, such as (objectClass=person)."),
    LDAP_TRUST("FILE", "The certificates, in PEM, that vouch for the directory server. Default: the JDK's.");

    private final String valueLabel;
    private final String description;

    Setting(String valueLabel, String description) {
        this.valueLabel = valueLabel;
        this.description = description;
    }

    public String valueLabel() {
        return valueLabel;
    }

    public String description() {
        return description;
    }

    public String flag() {
        return "--" + key();
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String variable() {
        return "LANNER_" + name();
    }

    boolean takesList() {
        return this == HTTP_HOSTS || this == ADVERTISE || this == REPLICAS || this == MSMQ_PEERS || this == MSMQ_NAMES;
    }

    static Setting nearest(String typed, Function<Setting, String> spelling) {
        List<String> names = Stream.of(values()).map(spelling).toList();
        return values()[names.indexOf(Spelling.nearest(typed, names))];
    }
}
