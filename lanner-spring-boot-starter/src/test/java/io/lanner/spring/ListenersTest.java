package io.lanner.spring;

import static io.lanner.spring.Applications.PATIENCE;
import static io.lanner.spring.Applications.bodies;
import static io.lanner.spring.Applications.connectedTo;
import static io.lanner.spring.Applications.embeddedIn;
import static io.lanner.spring.Applications.eventually;
import static io.lanner.spring.Applications.next;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.embedded.Embedded;
import io.lanner.junit.ManagerDirectory;
import io.lanner.junit.QueueManagerPerTest;
import io.lanner.spring.Applications.Order;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.SmartLifecycle;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

@ExtendWith(QueueManagerPerTest.class)
class ListenersTest {
    private final QueueManager manager;
    private final MessageQueue in;
    private final ApplicationContextRunner application;

    ListenersTest(QueueManager manager, @ManagerDirectory Path directory) {
        this.manager = manager;
        this.in = manager.createQueue("in");
        this.application = connectedTo(directory);
    }

    abstract static class Forwarder<T> {
        @Autowired
        QueueManager manager;

        @LannerListener(queue = "${source}")
        void forward(Transaction transaction, T body, Message message) {
            manager.queue("out").send(message.label() + " " + body, transaction);
        }
    }

    static class OrderForwarder extends Forwarder<Order> {}

    @Test
    void anInheritedMethodOfALazyBeanGetsTheBodyTheMessageAndTheTransaction() {
        in.send(new Order("A-1", 3), "web");

        application
                .withPropertyValues("source=in")
                .withBean(OrderForwarder.class, OrderForwarder::new, definition -> definition.setLazyInit(true))
                .run(context -> assertThat(next(manager, "out").bodyText()).isEqualTo("web Order[id=A-1, quantity=3]"));
    }

    record Batches(LannerTemplate lanner) {
        @LannerListener(queue = "in", batch = "2")
        void sum(List<Integer> numbers, List<Message> messages) {
            lanner.send("out", numbers + " of " + messages.size());
        }
    }

    @Test
    void aBatchHoldsWhatIsAtHandUpToItsLimit() {
        Stream.of(1, 2, 3).forEach(in::send);

        application
                .withBean(Batches.class)
                .run(context -> eventually(
                        () -> assertThat(bodies(manager, "out")).containsExactly("[1, 2] of 2", "[3] of 1")));
    }

    record Picky(LannerTemplate lanner) {
        @LannerListener(queue = "in", attempts = "${attempts:2}", backOff = "1ms")
        void take(Order order, Message message) throws IOException {
            lanner.send("out", order.id());
            lanner.standalone().send("out", "attempt " + message.deliveryCount());
            if (order.quantity() == 0) {
                throw new IOException("nothing to pick");
            }
        }
    }

    @Test
    void aFailureUndoesTheSendsAndEndsInThePoisonSubqueue() {
        in.send(new Order("empty", 0));
        in.send("not an order");
        in.send(new Order("good", 1));

        application.withBean(Picky.class).run(context -> {
            eventually(() ->
                    assertThat(bodies(manager, "out")).containsExactly("attempt 1", "attempt 2", "attempt 1", "good"));
            assertThat(bodies(manager, "in;poison")).hasSize(2).endsWith("not an order");
        });
    }

    static class Meeting {
        final CountDownLatch present = new CountDownLatch(3);

        @LannerListener(queue = "in", concurrency = "3")
        void meet(String name) throws InterruptedException {
            present.countDown();
            present.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
    }

    @Test
    void callsRunSideBySide() {
        Stream.of("a", "b", "c").forEach(in::send);

        application
                .withBean(Meeting.class)
                .run(context -> assertThat(
                                context.getBean(Meeting.class).present.await(20, TimeUnit.SECONDS))
                        .isTrue());
    }

    interface Echo {
        void echo(Message request);
    }

    static class TransactionalEcho implements Echo {
        @Autowired
        LannerTemplate lanner;

        @Override
        @Transactional
        @LannerListener(queue = "in")
        public void echo(Message request) {
            // This throws unless the call came through the proxy.
            lanner.reply(
                    request,
                    "began: "
                            + TransactionAspectSupport.currentTransactionStatus()
                                    .isNewTransaction());
        }
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void adviceRunsUnderEitherKindOfProxy(boolean subclassing) {
        in.send(Message.builder().body("ping").responseQueue("out").build());

        application
                .withPropertyValues("spring.aop.proxy-target-class=" + subclassing)
                .withBean(TransactionalEcho.class)
                .run(context -> {
                    assertThat(AopUtils.isCglibProxy(context.getBean(Echo.class)))
                            .isEqualTo(subclassing);
                    assertThat(next(manager, "out").bodyText()).isEqualTo("began: false");
                });
    }

    record Relay(LannerTemplate lanner) {
        @LannerListener(queue = "in")
        void relay(String text) {
            lanner.send("out", text);
        }
    }

    /** Notes whether the listeners run when a bean of an earlier phase starts and stops. */
    static class Service implements SmartLifecycle {
        final List<Boolean> seen = new ArrayList<>();

        /** Not the listeners themselves, since Spring starts what a bean depends on first, whatever its phase. */
        @Autowired
        ObjectProvider<LannerListeners> listeners;

        @Override
        public int getPhase() {
            return 0;
        }

        @Override
        public void start() {
            seen.add(listeners.getObject().isRunning());
        }

        @Override
        public void stop() {
            seen.add(listeners.getObject().isRunning());
        }

        @Override
        public boolean isRunning() {
            return seen.size() == 1;
        }
    }

    @Test
    void listenersStartAfterOtherBeansAndStopBeforeThem() {
        in.send("waiting");

        application.withBean(Relay.class).withBean(Service.class).run(context -> {
            assertThat(next(manager, "out").bodyText()).isEqualTo("waiting");
            Service service = context.getBean(Service.class);
            context.close();
            assertThat(service.seen).containsExactly(false, false);
        });
    }

    @Test
    void listenersCanBeStartedLateAndAgain() {
        application
                .withPropertyValues("lanner.listeners-auto-startup=false")
                .withBean(Relay.class)
                .run(context -> {
                    LannerListeners listeners = context.getBean(LannerListeners.class);
                    for (String text : List.of("first", "second")) {
                        in.send(text);
                        assertThat(bodies(manager, "in")).containsExactly(text);
                        listeners.start();
                        assertThat(next(manager, "out").bodyText()).isEqualTo(text);
                        listeners.stop();
                    }
                });
    }

    static class Slow {
        final CountDownLatch entered = new CountDownLatch(1);

        @Autowired
        LannerTemplate lanner;

        @Autowired
        LannerListeners listeners;

        @LannerListener(queue = "in")
        void finishDuringShutdown(String text) {
            entered.countDown();
            eventually(() -> assertThat(listeners.all()).noneMatch(BeanListener::isRunning));
            lanner.send("out", text);
        }
    }

    @Test
    void closingLetsTheRunningCallCommitAndTakesNoMore(@TempDir Path directory) {
        embeddedIn(directory).withBean(Slow.class).run(context -> {
            context.getBean(LannerTemplate.class).send("in", "running");
            context.getBean(LannerTemplate.class).send("in", "waiting");
            assertThat(context.getBean(Slow.class).entered.await(20, TimeUnit.SECONDS))
                    .isTrue();
        });

        try (QueueManager reopened = Embedded.open(directory)) {
            assertThat(bodies(reopened, "out")).containsExactly("running");
            assertThat(bodies(reopened, "in")).containsExactly("waiting");
        }
    }

    @Test
    void aMissingQueueFailsTheStartBeforeAnyMessageIsTaken() {
        in.send("untouched");

        application
                .withPropertyValues("source=mistyped")
                .withBean("a", Relay.class)
                .withBean("b", OrderForwarder.class)
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining("b.forward cannot start")
                        .hasStackTraceContaining("lanner.queues"));

        assertThat(next(manager, "in").deliveryCount()).isOne();
    }
}
