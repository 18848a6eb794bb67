package io.lanner.spring;

import io.lanner.Listener;
import io.lanner.QueueManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.PropertyResolver;

/**
 * Runs the application's {@link LannerListener} methods. They start in the last phase, when all beans are ready, and stop in the
 * first. To resume one that has halted, {@link #stop} and {@link #start}. Thread-safe.
 */
public final class LannerListeners implements SmartInitializingSingleton, SmartLifecycle {
    private final QueueManager manager;
    private final ConfigurableListableBeanFactory beans;
    private final PropertyResolver properties;
    private final boolean autoStartup;
    private final List<BeanListener> listeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<BeanListener>> visitors = new ArrayList<>();
    private @Nullable DeliveryTransactions transactions;
    private volatile boolean running;

    public LannerListeners(
            QueueManager manager,
            ConfigurableListableBeanFactory beans,
            PropertyResolver properties,
            boolean autoStartup) {
        this.manager = manager;
        this.beans = beans;
        this.properties = properties;
        this.autoStartup = autoStartup;
    }

    @Override
    public synchronized void afterSingletonsInstantiated() {
        listeners.addAll(new ListenerFinder(beans, properties, manager).find());
        visitors.forEach(listeners::forEach);
        if (!listeners.isEmpty()) {
            transactions = DeliveryTransactions.among(beans, manager);
        }
    }

    @Override
    public synchronized void start() {
        DeliveryTransactions deliveries = transactions;
        if (!running && deliveries != null) {
            listeners.forEach(BeanListener::checkQueue); // All first, so that a start that fails consumes nothing.
            try {
                listeners.forEach(listener -> listener.start(deliveries));
            } catch (RuntimeException e) {
                stop();
                throw e;
            }
        }
        running = true;
    }

    /** Returns when the running calls have ended. */
    @Override
    public void stop() {
        List<Listener> stopping = new ArrayList<>();
        synchronized (this) {
            running = false;
            listeners.forEach(listener -> listener.stop().ifPresent(stopping::add));
        }
        stopping.forEach(Listener::close); // Outside the lock, since a running call may itself be stopping them.
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return autoStartup;
    }

    List<BeanListener> all() {
        return List.copyOf(listeners);
    }

    /** Shows the visitor each listener, now or when it has been found. */
    synchronized void visit(Consumer<BeanListener> visitor) {
        visitors.add(visitor);
        listeners.forEach(visitor);
    }
}
