package io.lanner.connectors;

import io.lanner.connectors.jms.Bridge;
import io.lanner.connectors.mail.ImapPoller;
import io.lanner.connectors.mail.SmtpListener;
import io.lanner.connectors.mail.SmtpSender;
import io.lanner.gateway.Gates;
import java.io.IOException;
import java.net.InetAddress;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One connector's. */
public interface Work extends AutoCloseable {
    /** Where the server listens, and with what TLS if any. */
    record Premises(Gates gates, InetAddress bind, @Nullable SSLContext tls) {}

    /** Connects, and goes on until the shift ends. After a failure it is called again. */
    void run() throws Exception;

    @Override
    default void close() throws IOException {}

    static Work of(Shift shift, Premises premises) {
        return switch (shift.connector().kind()) {
            case SMTP_OUT -> new SmtpSender(shift);
            case SMTP_IN -> new SmtpListener(shift, premises);
            case IMAP -> new ImapPoller(shift);
            case JMS -> new Bridge(shift);
        };
    }
}
