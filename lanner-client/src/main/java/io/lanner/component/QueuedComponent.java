package io.lanner.component;

import io.lanner.Formatter;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JavaType;

/**
 * An interface whose calls can be queued. Immutable and thread-safe. All its methods return nothing, and take what JSON can
 * carry: primitives, strings, enums, times, records, concrete classes, and collections of those.
 */
public final class QueuedComponent<T> {
    /** A method, under the name that messages know it by, such as {@code ship(String,int)}. */
    record Operation(String name, Method method, List<JavaType> parameters) {}

    final Class<T> type;
    final String name;
    final Map<String, Operation> byName;
    private final Map<Method, Operation> byMethod;

    private QueuedComponent(
            Class<T> type, String name, Map<String, Operation> byName, Map<Method, Operation> byMethod) {
        this.type = type;
        this.name = name;
        this.byName = byName;
        this.byMethod = byMethod;
    }

    /** Checks the interface. Messages name it by its full name. */
    public static <T> QueuedComponent<T> of(Class<T> type) {
        return of(type, type.getName());
    }

    /** The same under a name of your own, which outlives a renaming of the interface. */
    public static <T> QueuedComponent<T> of(Class<T> type, String name) {
        if (!type.isInterface() || type.isSealed()) {
            throw unfit(type, "it is not an interface that can be implemented");
        }
        Limits.checkLength(name, Limits.MESSAGE_LABEL_CHARS, "a component's name", ErrorCode.INVALID_PARAMETER);
        Map<String, Operation> byName = new HashMap<>();
        Map<Method, Operation> byMethod = new HashMap<>();
        JavaType whole = CallLog.MAPPER.constructType(type);
        for (Method method : type.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
                Operation operation = operationOf(whole, method);
                Operation namesake = byName.putIfAbsent(operation.name(), operation);
                if (namesake != null
                        && !Arrays.equals(namesake.method().getParameterTypes(), method.getParameterTypes())) {
                    throw unfit(type, "two methods are written " + operation.name());
                }
                byMethod.put(method, operation);
            }
        }
        return new QueuedComponent<>(type, name, Map.copyOf(byName), Map.copyOf(byMethod));
    }

    private static Operation operationOf(JavaType whole, Method method) {
        String name = method.getName()
                + Stream.of(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(",", "(", ")"));
        if (method.getReturnType() != void.class) {
            throw unfit(whole.getRawClass(), name + " returns a value, and nobody waits for one");
        }
        if (!method.trySetAccessible()) {
            throw unfit(whole.getRawClass(), "its package is not open to Lanner");
        }
        List<JavaType> parameters = Stream.of(method.getGenericParameterTypes())
                .map(parameter -> CallLog.MAPPER
                        .getTypeFactory()
                        .resolveMemberType(
                                parameter,
                                whole.findSuperType(method.getDeclaringClass()).getBindings()))
                .toList();
        for (JavaType parameter : parameters) {
            new ArgumentTypes(CallLog.MAPPER.getTypeFactory())
                    .faultIn(parameter)
                    .ifPresent(fault -> {
                        throw unfit(whole.getRawClass(), "in " + name + ", " + fault);
                    });
        }
        return new Operation(name, method, parameters);
    }

    /**
     * A stand-in that records its calls. When the transaction commits they go to the queue as one message, if there were any.
     * An argument is copied at the call. For one thread at a time.
     */
    public T recorder(MessageQueue queue, Transaction transaction) {
        CallLog log = new CallLog(name);
        transaction.beforeCommit(() -> log.finish()
                .ifPresent(body -> queue.send(
                        queue.builder(body)
                                .formatter(Formatter.json())
                                .contentType(CallLog.CONTENT_TYPE)
                                .label(name)
                                .build(),
                        transaction)));
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Operation operation = byMethod.get(method);
                    if (operation == null) {
                        return switch (method.getName()) {
                            case "equals" -> proxy == arguments[0];
                            case "hashCode" -> System.identityHashCode(proxy);
                            default -> "a recorder of " + name;
                        };
                    }
                    if (transaction.status() != Transaction.Status.PENDING || log.isFinished()) {
                        throw new MessageQueueException(
                                ErrorCode.TRANSACTION_USAGE, "this recorder's transaction has ended; make another");
                    }
                    log.add(operation, arguments == null ? new Object[0] : arguments);
                    return null;
                }));
    }

    private static MessageQueueException unfit(Class<?> type, String reason) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, type.getName() + " cannot be queued: " + reason);
    }
}
