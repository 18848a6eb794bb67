package io.lanner.spring;

import static io.lanner.spring.Applications.bodies;
import static io.lanner.spring.Applications.eventually;
import static io.lanner.spring.Applications.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.junit.QueueManagerPerClass;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.NestedTransactionNotSupportedException;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Also shows the JUnit extension under {@code @SpringBootTest}, as the manual does. */
@SpringBootTest(
        classes = {Applications.Plain.class, Scopes.class, LocalTransactionsTest.Listeners.class},
        properties = {
            Applications.NO_DATABASE,
            "spring.main.banner-mode=off",
            "logging.level.io.lanner.Listener=off",
            "lanner.queues[0].path=in",
            "lanner.queues[1].path=out",
            "lanner.queues[2].path=joined",
            "lanner.queues[3].path=separate",
            "lanner.queues[4].path=callbacks"
        })
@DirtiesContext
class LocalTransactionsTest {
    @RegisterExtension
    static final QueueManagerPerClass queues = new QueueManagerPerClass();

    @Autowired
    QueueManager manager;

    @Autowired
    LannerTemplate lanner;

    @Autowired
    Scopes scopes;

    @DynamicPropertySource
    static void connect(DynamicPropertyRegistry properties) {
        properties.add("lanner.connect.directory", queues::directory);
    }

    @BeforeEach
    void emptyTheQueues() {
        manager.queue("in").purge();
        manager.queue("out").purge();
    }

    @Test
    void aReceiveAndItsSendsCommitTogether() {
        lanner.send("in", "order");

        scopes.required(() -> {
            lanner.send("out", lanner.receive("in", Duration.ZERO).orElseThrow().bodyText());
            scopes.required(() -> manager.queue("out").send("inner", lanner.transaction()));
            assertThat(bodies(manager, "out")).isEmpty();
        });

        assertThat(manager.queue("in").info().count()).isZero();
        assertThat(bodies(manager, "out")).containsExactly("order", "inner");
    }

    @Test
    void aThrowUndoesAllButWhatWasSetApart() {
        lanner.send("in", "order");

        assertThatThrownBy(() -> scopes.required(() -> {
                    assertThat(lanner.receive("in", Duration.ZERO)).isPresent();
                    lanner.send("out", "before");
                    scopes.requiresNew(() -> lanner.send("out", "new"));
                    scopes.notSupported(() -> lanner.send("out", "unsupported"));
                    lanner.standalone().send("out", "alone");
                    lanner.send("out", "after");
                    throw new IllegalStateException("on purpose");
                }))
                .hasMessage("on purpose");

        assertThat(bodies(manager, "in")).containsExactly("order");
        assertThat(bodies(manager, "out")).containsExactly("new", "unsupported", "alone");
    }

    @Test
    void anInnerRollbackOnlyDoomsTheOuterTransaction() {
        assertThatThrownBy(() -> scopes.required(() -> {
                    lanner.send("out", "doomed");
                    scopes.required(Scopes::markRollbackOnly);
                }))
                .isInstanceOf(UnexpectedRollbackException.class);

        assertThat(bodies(manager, "out")).isEmpty();
    }

    @Test
    void aMarkSetJustBeforeTheCommitCounts() {
        assertThatThrownBy(() -> scopes.required(() -> {
                    lanner.send("out", "doomed");
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void beforeCommit(boolean readOnly) {
                            scopes.required(Scopes::markRollbackOnly);
                        }
                    });
                }))
                .isInstanceOf(UnexpectedRollbackException.class);

        assertThat(bodies(manager, "out")).isEmpty();
    }

    @Test
    void oneThatOutlastsItsTimeoutRollsBack() {
        assertThatThrownBy(() -> scopes.withNoTime(() -> lanner.send("out", "late")))
                .isInstanceOf(UnexpectedRollbackException.class);

        assertThat(bodies(manager, "out")).isEmpty();
    }

    @Test
    void aRefusedCommitReachesTheCallerWithItsCode() {
        assertThatThrownBy(() -> scopes.required(() -> {
                    lanner.send("out", "lost with it");
                    lanner.send("missing", "refused");
                }))
                .isInstanceOfSatisfying(
                        MessageQueueException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.QUEUE_NOT_FOUND));

        assertThat(bodies(manager, "out")).isEmpty();
    }

    @Test
    void thereAreNoSavepoints() {
        assertThatThrownBy(() -> scopes.required(() -> scopes.nested(() -> {})))
                .isInstanceOf(NestedTransactionNotSupportedException.class);
    }

    @Test
    void theTemplateDoesNotSlipOutOfLannersOwnTransaction() {
        assertThatThrownBy(() -> manager.inTransaction(transaction -> lanner.send("out", "stray")))
                .hasMessageContaining("does not name it");
    }

    @ParameterizedTest
    @CsvSource({"joined", "separate"})
    void aListenerMarkedRollbackOnlyDoesNotConsume(String queue) {
        lanner.send(queue, "order");

        assertThat(next(manager, "out").bodyText()).isEqualTo("delivery 2");
        eventually(() -> assertThat(manager.queue(queue).info().count()).isZero());
    }

    @Test
    void aListenersCallbacksRunAfterItsRealCommit() {
        lanner.send("callbacks", "order");

        assertThat(next(manager, "out").bodyText()).isEqualTo("outside");
        assertThat(next(manager, "out").bodyText()).isEqualTo("left: 0");
    }

    static class Listeners {
        @Autowired
        QueueManager manager;

        @Autowired
        LannerTemplate lanner;

        @Autowired
        Scopes scopes;

        @Transactional
        @LannerListener(queue = "joined", backOff = "1ms")
        void joined(Message message) {
            refuseTheFirstDelivery(message);
        }

        @Transactional(propagation = Propagation.REQUIRES_NEW)
        @LannerListener(queue = "separate", backOff = "1ms")
        void separate(Message message) {
            refuseTheFirstDelivery(message);
        }

        @LannerListener(queue = "callbacks")
        void callbacks(Message message) {
            scopes.notSupported(() -> lanner.send("out", "outside"));
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    lanner.standalone()
                            .send(
                                    "out",
                                    "left: " + manager.queue("callbacks").info().count());
                }
            });
        }

        private void refuseTheFirstDelivery(Message message) {
            lanner.send("out", "delivery " + message.deliveryCount());
            if (!message.isRedelivered()) {
                Scopes.markRollbackOnly();
            }
        }
    }

    @Test
    void aQueuesOwnCallThatNamesNoTransactionIsRefused() {
        assertThatThrownBy(() -> scopes.required(() -> manager.queue("out").send("would stand alone")))
                .hasMessageContaining("does not name it");
        assertThat(bodies(manager, "out")).isEmpty();
    }
}
