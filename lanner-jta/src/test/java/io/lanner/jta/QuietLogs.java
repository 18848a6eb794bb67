package io.lanner.jta;

import io.lanner.Listener;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** For tests whose transactions fail on purpose. */
final class QuietLogs implements BeforeAllCallback {
    /** Held, because a logger that is collected forgets its level. */
    private static final List<Logger> LOGS =
            List.of(Logger.getLogger(Listener.class.getName()), Logger.getLogger("com.arjuna"));

    @Override
    public void beforeAll(ExtensionContext context) {
        LOGS.forEach(log -> log.setLevel(Level.OFF));
    }
}
