package io.lanner.cli.move;

import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.Map;

/** The options that pick some of a queue's messages. A message has to fit all that are given. */
final class Filter {
    private final Argument<MessageId> id;
    private final Argument<String> label;
    private final Argument<String> correlationId;
    private final Argument<Map.Entry<String, String>> headers;
    private final Argument<String> bodyContains;
    private final Argument<Duration> olderThan;
    private final Argument<Acknowledgment> reason;
    private final Argument<Address> destination;

    Filter(Syntax syntax) {
        id = syntax.option("--id", "ID", MessageId::parse, "Only the message with this id.");
        label = syntax.option("--label", "TEXT", "Only those with exactly this label.");
        correlationId = syntax.option("--correlation-id", "TEXT", "Only those with exactly this correlation id.");
        headers = syntax.repeatable(
                "--header", "NAME=VALUE", Values::pair, "Only those with this header. May be repeated.");
        bodyContains = syntax.option(
                "--body-contains", "TEXT", Values::notEmpty, "Only those whose body has this text, in UTF-8.");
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
        destination =
                syntax.option("--destination", "PATH", Address::parse, "Only those that were sent to this queue.");
    }

    MessageFilter build() {
        MessageFilter filter = new MessageFilter();
        id.passTo(filter::id);
        label.passTo(filter::label);
        correlationId.passTo(filter::correlationId);
        headers.passTo(header -> filter.header(header.getKey(), header.getValue()));
        olderThan.passTo(filter::olderThan);
        reason.passTo(filter::reason);
        destination.passTo(filter::destination);
        bodyContains.passTo(filter::bodyContains);
        return filter;
    }
}
