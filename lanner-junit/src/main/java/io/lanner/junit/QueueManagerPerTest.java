package io.lanner.junit;

import io.lanner.embedded.EmbeddedOptions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/**
 * Gives each test an empty queue manager, as a {@link io.lanner.QueueManager} parameter. The test's constructor and its
 * {@code @BeforeEach} and {@code @AfterEach} methods get the same one. Afterwards it is closed and its directory deleted.
 */
public final class QueueManagerPerTest extends ManagerResolver {
    public QueueManagerPerTest() {
        this(EmbeddedOptions.defaults());
    }

    public QueueManagerPerTest(EmbeddedOptions options) {
        super(options);
    }

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    TemporaryManager managerFor(ExtensionContext context) {
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException(
                    "this parameter would outlive a test; use QueueManagerPerClass to share a queue manager");
        }
        return findOrStart(context);
    }
}
