package io.lanner.cli.move;

import io.lanner.Message;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.cli.syntax.Values;
import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The options that pick some of a queue's messages. A message has to fit all that are given. */
final class Filter {
    private final Argument<MessageId> id;
    private final Argument<String> label;
    private final Argument<String> correlationId;
    private final Argument<Map.Entry<String, String>> headers;
    private final Argument<String> bodyContains;
    private final Argument<Duration> olderThan;
    private final Argument<Acknowledgment> reason;
    private final Argument<String> destination;

    Filter(Syntax syntax) {
        id = syntax.option("--id", "ID", MessageId::parse, "Only the message with this id.");
        label = syntax.option("--label", "TEXT", "Only those with exactly this label.");
        correlationId = syntax.option("--correlation-id", "TEXT", "Only those with exactly this correlation id.");
        headers = syntax.repeatable(
                "--header", "NAME=VALUE", Values::pair, "Only those with this header. May be repeated.");
        bodyContains = syntax.option(
                "--body-contains", "TEXT", Filter::notEmpty, "Only those whose body has this text, in UTF-8.");
        olderThan = syntax.option(
                "--older-than",
                "DURATION",
                Values::duration,
                "Only those that entered the queue longer ago than this.");
        reason = syntax.option(
                "--reason",
                "CLASS",
                text -> Values.named(Acknowledgment.class, text),
                "Only dead letters or acknowledgments of this class, such as receive-timeout.");
        destination = syntax.option(
                "--destination",
                "PATH",
                text -> Address.fold(Address.parse(text).toString()),
                "Only those that were sent to this queue.");
    }

    boolean isEmpty() {
        return Stream.of(id, label, correlationId, headers, bodyContains, olderThan, reason, destination)
                .noneMatch(Argument::isGiven);
    }

    /** Whether it asks for dead letters that may have been delivered, by their class or id. */
    boolean namesUnknown() {
        return id.isGiven() || reason.value().equals(Optional.of(Acknowledgment.OUTCOME_UNKNOWN));
    }

    Predicate<Message> predicate() {
        Instant now = Instant.now();
        return message -> fits(id, wanted -> wanted.equals(message.id()))
                && fits(label, wanted -> wanted.equals(message.label()))
                && fits(
                        correlationId,
                        wanted -> wanted.equals(message.correlationId().orElse("")))
                && fits(
                        headers,
                        wanted -> wanted.getValue().equals(message.headers().get(wanted.getKey())))
                && fits(olderThan, age -> message.arrivedTime().isBefore(now.minus(age)))
                && fits(reason, wanted -> wanted == message.acknowledgment().orElse(null))
                && fits(destination, wanted -> wanted.equals(Address.fold(message.destinationQueue())))
                && fits(bodyContains, message::bodyContains);
    }

    private static <T> boolean fits(Argument<T> argument, Predicate<T> test) {
        for (T wanted : argument.values()) {
            if (!test.test(wanted)) {
                return false;
            }
        }
        return true;
    }

    private static String notEmpty(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the text is empty");
        }
        return text;
    }
}
