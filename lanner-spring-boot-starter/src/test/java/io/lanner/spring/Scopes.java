package io.lanner.spring;

import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** Runs work under each of the propagations, as a user's service would. */
class Scopes {
    @Transactional
    void required(Runnable work) {
        work.run();
    }

    @Transactional(propagation = Propagation.REQUIRES_NEW)
    void requiresNew(Runnable work) {
        work.run();
    }

    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    void notSupported(Runnable work) {
        work.run();
    }

    @Transactional(propagation = Propagation.NESTED)
    void nested(Runnable work) {
        work.run();
    }

    @Transactional(timeout = 0)
    void withNoTime(Runnable work) {
        work.run();
    }

    static void markRollbackOnly() {
        TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }
}
