package io.lanner.cli.shell;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;

/**
 * The JDK's only way to catch a signal, {@code sun.misc.Signal}. It is reached by name, since the compiler warns of any
 * mention and nothing suppresses that.
 */
final class Signals {
    private Signals() {}

    /**
     * Has the action get that signal, whose text is such as {@code SIGTERM}, and returns what undoes that. Does nothing
     * where it cannot be caught: Windows has no SIGHUP, and with -Xrs the JVM handles none.
     */
    static Runnable handle(String name, Consumer<Object> action) {
        try {
            Class<?> signalType = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object signal = signalType.getConstructor(String.class).newInstance(name);
            var handle = signalType.getMethod("handle", signalType, handlerType);
            Object before = handle.invoke(null, signal, handler(signalType, handlerType, action));
            return () -> {
                try {
                    handle.invoke(null, signal, before);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("cannot give SIG" + name + " back", e);
                }
            };
        } catch (Throwable cannotBeCaught) {
            return () -> {};
        }
    }

    /** What {@code action::accept} compiles to. A proxy class would take longer to make. */
    private static Object handler(Class<?> signalType, Class<?> handlerType, Consumer<Object> action) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType handles = methodType(void.class, signalType);
        MethodHandle accept = lookup.findVirtual(Consumer.class, "accept", methodType(void.class, Object.class));
        return LambdaMetafactory.metafactory(
                        lookup, "handle", methodType(handlerType, Consumer.class), handles, accept, handles)
                .getTarget()
                .invoke(action);
    }
}
