package io.lanner.cli.send;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.Limits;
import io.lanner.gateway.json.Values;
import java.util.Base64;
import java.util.Map;

/** The options that set a message's properties. */
final class MessageOptions {
    private final Argument<String> label;
    private final Argument<Integer> priority;
    private final Argument<Boolean> express;
    private final Argument<String> correlationId;
    private final Argument<String> responseQueue;
    private final Argument<String> contentType;
    private final Argument<Integer> appSpecific;
    private final Argument<Map.Entry<String, String>> headers;

    private final Argument<Integer> bodyType;
    private final Argument<String> extension;
    private final TermOptions terms;

    MessageOptions(Syntax syntax) {
        label = syntax.option(
                "--label", "TEXT", "A description, of at most " + Limits.MESSAGE_LABEL_CHARS + " characters.");
        priority = syntax.option(
                "--priority",
                "0-7",
                text -> (int) Values.number(text, 0, 7),
                "Higher ones are received first. Default: " + Message.DEFAULT_PRIORITY + ".");
        express = syntax.flag(
                "--express", "Do not wait for the disk. The message may be lost when the queue manager stops.");
        correlationId = syntax.option("--correlation-id", "TEXT", "What this message answers or belongs to.");
        responseQueue = syntax.option("--response-queue", "PATH", "Where replies should go.");
        contentType = syntax.option(
                "--content-type", "TYPE", "The body's media type. Default: text/plain for BODY, otherwise none.");
        appSpecific = syntax.option(
                "--app-specific",
                "N",
                text -> (int) Values.number(text, Integer.MIN_VALUE, Integer.MAX_VALUE),
                "A number of the application's own.");
        headers = syntax.repeatable(
                "--header", "NAME=VALUE", Values::pair, "A header of the application's own. May be repeated.");
        bodyType = syntax.option(
                "--body-type",
                "N",
                text -> (int) Values.number(text, Integer.MIN_VALUE, Integer.MAX_VALUE),
                "MSMQ's body type, such as 768 for a file in .NET's binary format.");
        extension = syntax.option("--extension", "BASE64", "Bytes of the application's own.");
        terms = new TermOptions(syntax);
    }

    /** A builder that lacks only the body. */
    MessageBuilder builder() {
        MessageBuilder builder = Message.builder().express(express.isGiven());
        label.passTo(builder::label);
        priority.passTo(builder::priority);
        correlationId.passTo(builder::correlationId);
        responseQueue.passTo(builder::responseQueue);
        contentType.passTo(builder::contentType);
        appSpecific.passTo(builder::appSpecific);
        headers.passTo(header -> builder.header(header.getKey(), header.getValue()));
        bodyType.passTo(builder::bodyType);
        extension.passTo(text -> builder.extension(Base64.getDecoder().decode(text)));
        terms.addTo(builder);
        return builder;
    }
}
