package io.lanner.embedded;

import io.lanner.Listener;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** For tests whose handlers fail on purpose. */
final class QuietListeners implements BeforeAllCallback {
    /** Held, because a logger that is collected forgets its level. */
    private static final Logger LOG = Logger.getLogger(Listener.class.getName());

    @Override
    public void beforeAll(ExtensionContext context) {
        LOG.setLevel(Level.OFF);
    }
}
