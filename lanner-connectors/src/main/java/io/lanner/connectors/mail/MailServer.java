package io.lanner.connectors.mail;

import io.lanner.client.TlsSettings;
import io.lanner.connectors.Shift;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import jakarta.mail.MessagingException;
import jakarta.mail.Service;
import jakarta.mail.Session;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** The way to a connector's SMTP or IMAP server. TLS is never optional, and the server's name is checked. */
final class MailServer {
    private static final String CONNECT_MS = "15000";
    private static final String PATIENCE_MS = "120000";

    final Session session;
    final String protocol;
    private final Shift shift;
    private final int port;

    MailServer(Shift shift) {
        Connector connector = shift.connector();
        boolean imap = connector.kind() == Kind.IMAP;
        String tls = connector.find(Option.TLS).orElse(imap ? "implicit" : "starttls");
        this.shift = shift;
        this.protocol = imap ? "imap" : "smtp";
        this.port = connector
                .find(Option.PORT)
                .map(Integer::parseInt)
                .orElse(
                        switch (tls) {
                            case "implicit" -> imap ? 993 : 465;
                            case "starttls" -> imap ? 143 : 587;
                            default -> imap ? 143 : 25;
                        });
        Properties properties = new Properties();
        String prefix = "mail." + protocol + ".";
        Map.of(
                        "connectiontimeout",
                        CONNECT_MS,
                        "timeout",
                        PATIENCE_MS,
                        "writetimeout",
                        PATIENCE_MS,
                        "ssl.enable",
                        Boolean.toString(tls.equals("implicit")),
                        "starttls.enable",
                        Boolean.toString(tls.equals("starttls")),
                        "starttls.required",
                        Boolean.toString(tls.equals("starttls")),
                        "ssl.checkserveridentity",
                        "true",
                        "socketFactory.fallback",
                        "false",
                        "auth",
                        Boolean.toString(connector.hasPassword()),
                        "peek",
                        "true")
                .forEach((key, value) -> properties.put(prefix + key, value));
        properties.put(prefix + "partialfetch", "false");
        properties.put(prefix + "socketFactory", new PromptSockets());
        connector
                .find(Option.TRUST)
                .ifPresent(file -> properties.put(
                        prefix + "ssl.socketFactory",
                        TlsSettings.STANDARD.trusting(Path.of(file)).context().getSocketFactory()));
        this.session = Session.getInstance(properties);
    }

    void connect(Service service) throws MessagingException {
        Connector connector = shift.connector();
        service.connect(
                connector.get(Option.HOST),
                port,
                connector.find(Option.USER).orElse(null),
                connector.hasPassword() ? shift.password() : null);
    }
}
