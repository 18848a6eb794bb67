package io.lanner.benchmarks.link;

import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.jta.Jta;

/** Lanner in JTA transactions. */
final class LannerXaLink extends LannerLink {
    private final Coordinator coordinator;
    private final Jta jta;

    LannerXaLink(QueueManager manager, Coordinator coordinator) {
        super(manager, Mode.TRANSACTED);
        this.coordinator = coordinator;
        this.jta = new Jta(manager, coordinator.manager);
    }

    @Override
    Transaction transaction() throws Exception {
        coordinator.begin();
        return jta.current();
    }

    @Override
    public void commit() throws Exception {
        coordinator.manager.commit();
    }

    @Override
    public void close() throws Exception {
        coordinator.rollBackIfOpen();
        super.close();
    }
}
