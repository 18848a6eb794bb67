package io.lanner.connectors.jms;

import io.lanner.connectors.Shift;
import io.lanner.connectors.Work;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Option;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Connects to the provider, with XA if it can, and runs one direction. */
public final class Bridge implements Work {
    private final Shift shift;
    private final Connector connector;
    private @Nullable Provider provider;
    private @Nullable Object factory;

    public Bridge(Shift shift) {
        this.shift = shift;
        this.connector = shift.connector();
    }

    @Override
    public void run() throws Exception {
        Object made = factory();
        String wanted = connector.find(Option.XA).orElse("auto");
        boolean xa = made instanceof XAConnectionFactory && !wanted.equals("off");
        if (!xa && (wanted.equals("required") || !(made instanceof ConnectionFactory))) {
            throw new IllegalArgumentException(connector.get(Option.FACTORY)
                    + (wanted.equals("off") ? " has only XA" : " has no XA") + "; name another factory, or change xa");
        }
        try (Connection connection = connect(made, xa)) {
            Link link = xa
                    ? new XaLink(((XAConnection) connection).createXASession(), shift)
                    : new LocalLink(connection.createSession(true, Session.SESSION_TRANSACTED), connector.isOutward());
            int batch = Integer.parseInt(connector.find(Option.BATCH).orElse("1000"));
            if (connector.isOutward()) {
                new Outward(shift, link).run(batch);
            } else {
                connection.start();
                new Inward(shift, link).run(batch);
            }
        }
    }

    /** Kept through reconnections, since a provider's classes may never be unloaded. The threads that this one starts inherit its loader. */
    private Object factory() throws IOException, ReflectiveOperationException {
        if (provider != null && factory != null) {
            return factory;
        }
        close(); // Jars may have been added since it failed.
        provider = new Provider(shift);
        Thread.currentThread().setContextClassLoader(provider.loader);
        factory = provider.newFactory();
        return factory;
    }

    private Connection connect(Object made, boolean xa) throws JMSException {
        String user = connector.find(Option.USER).orElse(null);
        String password = connector.hasPassword() ? shift.password() : null;
        if (xa) {
            return user == null
                    ? ((XAConnectionFactory) made).createXAConnection()
                    : ((XAConnectionFactory) made).createXAConnection(user, password);
        }
        return user == null
                ? ((ConnectionFactory) made).createConnection()
                : ((ConnectionFactory) made).createConnection(user, password);
    }

    @Override
    public void close() throws IOException {
        if (provider != null) {
            provider.close();
        }
    }
}
