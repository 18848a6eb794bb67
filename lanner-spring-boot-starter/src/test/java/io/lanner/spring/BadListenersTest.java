package io.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.junit.QueueManagerPerClass;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.annotation.Transactional;

/** Each class here has one mistake, which has to stop the application before it takes a message. */
class BadListenersTest {
    @RegisterExtension
    static final QueueManagerPerClass lanner = new QueueManagerPerClass();

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(NoMessage.class, "neither a Message nor a body"),
                arguments(TwoBodies.class, "each only once"),
                arguments(Result.class, "return void"),
                arguments(ListWithoutBatch.class, "needs batch"),
                arguments(BatchWithoutList.class, "has to take a List"),
                arguments(UnknownElement.class, "which class"),
                arguments(GenericBody.class, "is generic"),
                arguments(Streamed.class, "bodyStream()"),
                arguments(Asynchronous.class, "@Async"),
                arguments(FinalBehindProxy.class, "cannot be final"),
                arguments(Overloaded.class, "another listener has that name"),
                arguments(Unresolved.class, "nowhere"),
                arguments(NoNumber.class, "concurrency cannot be 'many'"),
                arguments(EmptyBatch.class, "batch is from 1"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void theStartFailsAndNamesTheMethod(Class<?> bean, String complaint) {
        Applications.connectedTo(lanner.directory())
                .withBean("bad", bean)
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasMessageContaining("@LannerListener bad.take")
                        .hasMessageContaining(complaint));
    }

    @Test
    void aPrototypeIsRefused() {
        Applications.connectedTo(lanner.directory())
                .withBean(Patient.class, Patient::new, definition -> definition.setScope("prototype"))
                .run(context -> assertThat(context).getFailure().hasMessageContaining("singleton"));
    }

    @ParameterizedTest
    @CsvSource({"'', '', PT0.5S, PT30S", "1m, '', PT1M, PT1M", "'', 100ms, PT0.1S, PT0.1S", "1s, 5s, PT1S, PT5S"})
    void aBackOffThatIsLeftOutIsNoMistake(
            String first, String longest, Duration expectedFirst, Duration expectedLongest) throws Exception {
        ListenerOptions options = ListenerSettings.of(
                        Patient.class.getDeclaredMethod("take", String.class).getAnnotation(LannerListener.class),
                        new MockEnvironment().withProperty("first", first).withProperty("longest", longest))
                .options();

        assertThat(options).isEqualTo(ListenerOptions.defaults().withBackOff(expectedFirst, expectedLongest));
    }

    static class Patient {
        @LannerListener(queue = "in", backOff = "${first}", maxBackOff = "${longest}")
        void take(String body) {}
    }

    static class NoMessage {
        @LannerListener(queue = "in")
        void take(Transaction transaction) {}
    }

    static class TwoBodies {
        @LannerListener(queue = "in")
        void take(String body, byte[] again) {}
    }

    static class Result {
        @LannerListener(queue = "in")
        String take(String body) {
            return body;
        }
    }

    static class ListWithoutBatch {
        @LannerListener(queue = "in")
        void take(List<String> bodies) {}
    }

    static class BatchWithoutList {
        @LannerListener(queue = "in", batch = "10")
        void take(String body) {}
    }

    static class UnknownElement {
        @LannerListener(queue = "in", batch = "10")
        void take(List<?> bodies) {}
    }

    static class GenericBody {
        @LannerListener(queue = "in")
        void take(Map<String, Duration> body) {}
    }

    static class Streamed {
        @LannerListener(queue = "in")
        void take(InputStream body) {}
    }

    static class Asynchronous {
        @Async
        @LannerListener(queue = "in")
        void take(String body) {}
    }

    static class FinalBehindProxy {
        @Transactional
        @LannerListener(queue = "in")
        final void take(String body) {}
    }

    static class Overloaded {
        @LannerListener(queue = "in")
        void take(String body) {}

        @LannerListener(queue = "out")
        void take(Message message) {}
    }

    static class Unresolved {
        @LannerListener(queue = "${nowhere}")
        void take(String body) {}
    }

    static class NoNumber {
        @LannerListener(queue = "in", concurrency = "many")
        void take(String body) {}
    }

    static class EmptyBatch {
        @LannerListener(queue = "in", batch = "0")
        void take(List<String> bodies) {}
    }
}
