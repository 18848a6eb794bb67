package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.jta.NarayanaRecovery;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** Registers the queue manager with Narayana's recovery while an application with a JTA transaction manager runs. */
public final class LannerRecovery implements SmartInitializingSingleton, DisposableBean {
    private final QueueManager manager;
    private final ListableBeanFactory beans;
    private volatile @Nullable NarayanaRecovery registration;

    public LannerRecovery(QueueManager manager, ListableBeanFactory beans) {
        this.manager = manager;
        this.beans = beans;
    }

    /** This late because registering starts Narayana's recovery, which other beans may have to configure. */
    @Override
    public void afterSingletonsInstantiated() {
        if (JtaBridge.transactionManagerAmong(beans).isPresent()) {
            registration = NarayanaRecovery.register(manager);
        }
    }

    @Override
    public void destroy() {
        NarayanaRecovery registered = registration;
        if (registered != null) {
            registered.close();
        }
    }
}
