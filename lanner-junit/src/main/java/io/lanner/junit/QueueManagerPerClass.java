package io.lanner.junit;

import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;

/**
 * Gives the tests of a class, nested ones too, one queue manager, as a {@link QueueManager} parameter. After the last it is
 * closed and its directory deleted. In a static {@code @RegisterExtension} field it also serves code that takes no
 * parameters, such as Spring's {@code @DynamicPropertySource}.
 */
public final class QueueManagerPerClass extends ManagerResolver
        implements BeforeAllCallback, TestInstancePreConstructCallback {
    private volatile @Nullable TemporaryManager running;

    public QueueManagerPerClass() {
        this(EmbeddedOptions.defaults());
    }

    public QueueManagerPerClass(EmbeddedOptions options) {
        super(options);
    }

    public QueueManager manager() {
        return running().manager();
    }

    /** Where {@link QueueManager#connect(Path)} and the command line's {@code --data} reach it. */
    public Path directory() {
        return running().directory();
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        managerFor(context);
    }

    /** A test instance that serves the whole class is made, and injected into, before {@link #beforeAll}. */
    @Override
    public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context) {
        managerFor(context);
    }

    @Override
    TemporaryManager managerFor(ExtensionContext context) {
        if (context.getTestMethod().isPresent() && running == null) {
            throw notRunning();
        }
        TemporaryManager shared = findOrStart(context);
        running = shared;
        return shared;
    }

    private TemporaryManager running() {
        TemporaryManager shared = running;
        if (shared == null) {
            throw notRunning();
        }
        return shared;
    }

    private static ExtensionConfigurationException notRunning() {
        return new ExtensionConfigurationException(
                "QueueManagerPerClass has not been started; register it on the class, or in a static field");
    }
}
