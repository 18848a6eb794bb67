package io.lanner.junit;

import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Fills the parameters that ask for a queue manager or its directory. A subclass says whose queue manager that is. */
abstract class ManagerResolver implements ParameterResolver {
    private final EmbeddedOptions options;

    ManagerResolver(EmbeddedOptions options) {
        this.options = options;
    }

    abstract TemporaryManager managerFor(ExtensionContext context);

    /** That of the context or one around it; else a new one, which ends with the context. */
    final TemporaryManager findOrStart(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(getClass()))
                .computeIfAbsent(this, key -> TemporaryManager.start(options), TemporaryManager.class);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == QueueManager.class
                || parameter.isAnnotated(ManagerDirectory.class);
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TemporaryManager temporary = managerFor(context);
        return parameter.isAnnotated(ManagerDirectory.class) ? temporary.directory() : temporary.manager();
    }
}
