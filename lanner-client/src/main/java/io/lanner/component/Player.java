package io.lanner.component;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageHandler;
import io.lanner.MessageQueue;
import io.lanner.PoisonMessageException;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replays recorded calls, in order and in the transaction that receives their message. Immutable and thread-safe. It calls
 * only the methods of registered interfaces, on what their factories make.
 *
 * <p>If a call throws, all of the message's calls are made again on a new instance. So only what they do in the
 * transaction happens once. A message that can never be played is set aside at once.
 */
public final class Player implements MessageHandler {
    /** Makes the instance for one message. */
    @FunctionalInterface
    public interface Factory<T> {
        T create(Message message, Transaction transaction) throws Exception;
    }

    private record Part<T>(QueuedComponent<T> component, Factory<? extends T> factory) {}

    private final Map<String, Part<?>> implementations;
    private final Map<String, Part<?>> exceptionHandlers;

    /** With nothing registered. */
    public Player() {
        this(Map.of(), Map.of());
    }

    private Player(Map<String, Part<?>> implementations, Map<String, Part<?>> exceptionHandlers) {
        this.implementations = implementations;
        this.exceptionHandlers = exceptionHandlers;
    }

    public <T> Player with(QueuedComponent<T> component, Factory<? extends T> implementation) {
        return new Player(plus(implementations, new Part<>(component, implementation)), exceptionHandlers);
    }

    /** The same calls are replayed on this one when the message has failed for good: MSMQ's exception class. */
    public <T> Player withExceptionHandler(QueuedComponent<T> component, Factory<? extends T> handler) {
        return new Player(implementations, plus(exceptionHandlers, new Part<>(component, handler)));
    }

    private static Map<String, Part<?>> plus(Map<String, Part<?>> parts, Part<?> part) {
        Map<String, Part<?>> more = new HashMap<>(parts);
        if (more.put(part.component().name, part) != null) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, part.component().name + " is registered twice");
        }
        return Map.copyOf(more);
    }

    /** The server's side. After the last attempt the exception handler gets the calls; if that fails too, they go to {@code ;poison}. */
    public Listener listen(MessageQueue queue, ListenerOptions options) {
        return queue.listen(exceptionHandlers.isEmpty() ? options : options.withLastResort(this::handleFailed), this);
    }

    /**
     * The client's side. The exception handlers get the calls that were recorded on this machine and never played, from
     * {@code ./xactdeadletter$}. Other dead letters stay there, as do those that may have arrived, and so do those whose handler keeps failing.
     */
    public Listener listenToDeadLetters(QueueManager manager, ListenerOptions options) {
        return manager.deadLetters()
                .transactional()
                .listen(
                        options.withFilter(
                                letter -> letter.acknowledgment().orElse(null) != Acknowledgment.OUTCOME_UNKNOWN
                                        && CallLog.componentOf(letter)
                                                .filter(exceptionHandlers::containsKey)
                                                .isPresent()),
                        this::handleFailed);
    }

    @Override
    public void handle(Message message, Transaction transaction) throws Exception {
        play(implementations, message, transaction);
    }

    /** Plays a message on its exception handler. */
    public void handleFailed(Message message, Transaction transaction) throws Exception {
        play(exceptionHandlers, message, transaction);
    }

    private static void play(Map<String, Part<?>> parts, Message message, Transaction transaction) throws Exception {
        Part<?> part = CallLog.componentOf(message)
                .map(parts::get)
                .orElseThrow(
                        () -> new PoisonMessageException("it holds no calls for a component that is registered here"));
        List<CallLog.Call> calls = CallLog.read(message, part.component());
        Object instance = part.component().type.cast(part.factory().create(message, transaction));
        try {
            for (CallLog.Call call : calls) {
                call.operation().method().invoke(instance, call.arguments().toArray());
            }
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }
}
