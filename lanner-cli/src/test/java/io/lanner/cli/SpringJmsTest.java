package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.SendTo;

/** Spring's {@code JmsTemplate} and {@code @JmsListener}, over Qpid JMS with the options of the recipe. */
class SpringJmsTest extends SharedServerTest {
    private static AnnotationConfigApplicationContext spring;
    private static JmsTemplate template;

    @EnableJms
    static class Shop {
        final List<String> attempts = new CopyOnWriteArrayList<>();

        @Bean
        ConnectionFactory lanner() throws IOException {
            return server.jms("?jms.prefetchPolicy.all=0&jms.redeliveryPolicy.maxRedeliveries=2");
        }

        @Bean
        DefaultJmsListenerContainerFactory jmsListenerContainerFactory(ConnectionFactory lanner) {
            DefaultJmsListenerContainerFactory listeners = new DefaultJmsListenerContainerFactory();
            listeners.setConnectionFactory(lanner);
            listeners.setSessionTransacted(true);
            listeners.setReceiveTimeout(100L); // Closing waits this long.
            listeners.setErrorHandler(expected -> {});
            return listeners;
        }

        @JmsListener(destination = "orders")
        @SendTo("picks")
        String pick(String order) {
            attempts.add(order);
            if (order.equals("poison")) {
                throw new IllegalArgumentException(order);
            }
            return "pick " + order;
        }

        @JmsListener(destination = "questions")
        String answer(String question) {
            return question.toUpperCase(Locale.ROOT);
        }
    }

    @BeforeAll
    static void start() {
        List.of("orders", "picks", "questions").forEach(server.manager()::createQueue);
        spring = new AnnotationConfigApplicationContext(Shop.class);
        template = new JmsTemplate(spring.getBean(ConnectionFactory.class));
        template.setReceiveTimeout(SpawnedServer.PATIENCE.toMillis());
    }

    @AfterAll
    static void stop() {
        spring.close();
    }

    @Test
    void aTemplateTakesOneMessageAtATimeAndLeavesTheRestUnmarked() {
        MessageQueue queue = server.manager().createQueue("plain");
        List<String> bodies = List.of("a", "b", "c", "d", "é");
        bodies.forEach(body -> template.convertAndSend("plain", body));

        for (String body : bodies) {
            assertThat(queue).noneMatch(Message::isRedelivered);
            assertThat(template.receiveAndConvert("plain")).isEqualTo(body);
        }

        eventually(() -> assertThat(queue.info().count()).isZero());
    }

    @Test
    void withPrefetchATemplateUsesUpTheRedeliveriesOfAMessageThatItNeverReturns() throws IOException {
        MessageQueue queue = server.manager().createQueue("prefetched");
        List.of("seen", "unseen").forEach(queue::send);
        JmsTemplate greedy = new JmsTemplate(server.jms("?jms.redeliveryPolicy.maxRedeliveries=0"));
        greedy.setReceiveTimeout(SpawnedServer.PATIENCE.toMillis());

        assertThat(greedy.receiveAndConvert("prefetched")).isEqualTo("seen");
        queue.send("last");
        assertThat(greedy.receiveAndConvert("prefetched")).isEqualTo("last");

        assertThat(nextDeadLetter()).isEqualTo("unseen");
    }

    @Test
    void aListenerAnswersATemplatesRequest() throws Exception {
        jakarta.jms.Message reply = template.sendAndReceive("questions", session -> session.createTextMessage("café?"));

        assertThat(reply.getBody(String.class)).isEqualTo("CAFÉ?");
    }

    @Test
    void aListenerThatThrowsGetsThreeTriesAndThenTheNextMessage() {
        template.convertAndSend("orders", "poison");
        template.convertAndSend("orders", "coffee");

        assertThat(template.receiveAndConvert("picks")).isEqualTo("pick coffee");

        assertThat(nextDeadLetter()).isEqualTo("poison");
        assertThat(spring.getBean(Shop.class).attempts)
                .containsExactlyInAnyOrder("poison", "poison", "poison", "coffee");
        assertThat(server.manager().queue("orders").info().count()).isZero();
    }

    private static String nextDeadLetter() {
        MessageQueue deadLetters = server.manager().deadLetters().plain();
        return deadLetters.receive(SpawnedServer.PATIENCE).orElseThrow().bodyText();
    }
}
