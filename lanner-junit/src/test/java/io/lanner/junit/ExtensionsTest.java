package io.lanner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.EmbeddedOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs small test classes as JUnit would, and looks at what they were given and what is left. */
class ExtensionsTest {
    private static final List<TemporaryManager> given = new CopyOnWriteArrayList<>();

    @BeforeEach
    void forgetEarlierRuns() {
        given.clear();
    }

    @Test
    void eachTestGetsAnEmptyQueueManager() {
        run(Fresh.class).assertStatistics(tests -> tests.succeeded(2).failed(0));

        assertThat(given).hasSize(2).doesNotHaveDuplicates();
        assertAllAreGone();
    }

    @Test
    void aClassSharesOneWithItsNestedClasses() {
        run(Shared.class).assertStatistics(tests -> tests.succeeded(2).failed(0));

        assertThat(given).hasSize(3).containsOnly(given.get(0));
        assertAllAreGone();
    }

    @Test
    void theSharedOneIsThereForAnInstanceThatServesTheWholeClass() {
        run(OneInstance.class).assertStatistics(tests -> tests.succeeded(1).failed(0));

        assertAllAreGone();
    }

    @Test
    void aTestThatFailsWithAListenerRunningLeavesNothing() {
        assertThat(failureOf(Failing.class)).hasMessage("on purpose");

        assertAllAreGone();
    }

    @Test
    void oneForEachTestIsRefusedToTheWholeClass() {
        assertThat(failureOf(FreshForAll.class)).hasMessageContaining("use QueueManagerPerClass");
    }

    @Test
    void oneForTheClassIsRefusedInAnInstanceField() {
        assertThat(failureOf(SharedInAnInstance.class)).hasMessageContaining("static field");
    }

    private static Events run(Class<?> tests) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(tests))
                .execute()
                .testEvents();
    }

    private static Throwable failureOf(Class<?> tests) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(tests))
                .execute()
                .allEvents()
                .failed()
                .stream()
                .flatMap(event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable().stream())
                .findFirst()
                .orElseThrow();
    }

    private static void assertAllAreGone() {
        assertThat(given).isNotEmpty().allSatisfy(each -> {
            assertThat(each.directory()).doesNotExist();
            assertThatThrownBy(each.manager()::status).isInstanceOf(MessageQueueException.class);
        });
    }

    @ExtendWith(QueueManagerPerTest.class)
    static class Fresh {
        private final QueueManager constructed;

        Fresh(QueueManager manager) {
            constructed = manager;
        }

        @BeforeEach
        void createQueue(QueueManager manager, @ManagerDirectory Path directory) {
            given.add(new TemporaryManager(manager, directory));
            manager.createQueue("orders").send("first");
        }

        @Test
        void seesItsSetUp(QueueManager manager) {
            assertThat(manager).isSameAs(constructed);
            assertThat(manager.queue("orders").info().count()).isOne();
        }

        @Test
        void isReachedThroughItsDirectory(@ManagerDirectory Path directory) {
            try (QueueManager connected = QueueManager.connect(directory)) {
                assertThat(connected.queue("orders").info().count()).isOne();
            }
        }
    }

    static class Shared {
        @RegisterExtension
        static final QueueManagerPerClass lanner =
                new QueueManagerPerClass(EmbeddedOptions.defaults().withName("store-7"));

        @BeforeAll
        static void createQueue() {
            given.add(new TemporaryManager(lanner.manager(), lanner.directory()));
            lanner.manager().createQueue("orders");
        }

        @Test
        void hasItsOptions(QueueManager manager, @ManagerDirectory Path directory) {
            given.add(new TemporaryManager(manager, directory));
            assertThat(manager.status().name()).isEqualTo("store-7");
        }

        @Nested
        class Inner {
            @Test
            void seesTheQueue(QueueManager manager, @ManagerDirectory Path directory) {
                given.add(new TemporaryManager(manager, directory));
                assertThat(manager.exists("orders")).isTrue();
            }
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class OneInstance {
        @RegisterExtension
        static final QueueManagerPerClass lanner = new QueueManagerPerClass();

        private final Path directory = lanner.directory();

        @Test
        void hadTheDirectoryEarly(QueueManager manager, @ManagerDirectory Path injected) {
            given.add(new TemporaryManager(manager, injected));
            assertThat(directory).isEqualTo(injected);
        }
    }

    @ExtendWith(QueueManagerPerTest.class)
    static class Failing {
        @Test
        void fails(QueueManager manager, @ManagerDirectory Path directory) {
            given.add(new TemporaryManager(manager, directory));
            manager.createQueue("orders").listen((message, transaction) -> {});
            throw new IllegalStateException("on purpose");
        }
    }

    @ExtendWith(QueueManagerPerTest.class)
    static class FreshForAll {
        @BeforeAll
        static void createQueue(QueueManager manager) {
            manager.createQueue("orders");
        }

        @Test
        void seesTheQueue(QueueManager manager) {
            assertThat(manager.exists("orders")).isTrue();
        }
    }

    static class SharedInAnInstance {
        @RegisterExtension
        final QueueManagerPerClass lanner = new QueueManagerPerClass();

        @Test
        void isEmpty(QueueManager manager) {
            assertThat(manager.queues()).isEmpty();
        }
    }
}
