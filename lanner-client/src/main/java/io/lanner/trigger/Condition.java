package io.lanner.trigger;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One test of a message, written as a field, an operator and a value: {@code label contains refund}, {@code priority >= 5}.
 * Letter case counts in the value, but for a machine's name.
 */
public final class Condition implements Predicate<Message> {
    private static final Pattern FORM = Pattern.compile(
            "\\s*(header:[^\\s=!<>]+|[a-z-]+)(?:\\s+(contains|lacks)\\s|\\s*(<=|>=|!=|==|=|<|>))(.*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final String HEADER = "header:";

    private final String text;
    private final Predicate<Message> test;

    private Condition(String text, Predicate<Message> test) {
        this.text = text;
        this.test = test;
    }

    /**
     * The fields {@code label}, {@code source} and {@code header:NAME} take {@code contains}, {@code lacks}, {@code =} and
     * {@code !=}; {@code body} the first two; {@code priority} and {@code app-specific} the comparisons of numbers. The value
     * is the rest of the text, without the spaces and one pair of double quotes around it.
     */
    public static Condition parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw invalid("a condition is a field, an operator and a value, such as: label contains refund");
        }
        String field = parts.group(1).toLowerCase(Locale.ROOT);
        String operator = Objects.requireNonNullElse(parts.group(2), parts.group(3))
                .toLowerCase(Locale.ROOT)
                .replace("==", "=");
        String value = parts.group(4).strip().replaceAll("(?s)^\"(.*)\"$", "$1");
        String header = field.startsWith(HEADER) ? parts.group(1).substring(HEADER.length()) : "";
        return new Condition(
                text.strip(),
                switch (header.isEmpty() ? field : HEADER) {
                    case "label" -> ofText(Message::label, operator, value);
                    case "source" ->
                        ofText(
                                message -> message.sourceMachine().toLowerCase(Locale.ROOT),
                                operator,
                                value.toLowerCase(Locale.ROOT));
                    case HEADER -> ofText(message -> message.headers().getOrDefault(header, ""), operator, value);
                    case "body" -> ofContent(Message::bodyContains, operator, value);
                    case "priority" -> ofNumber(Message::priority, operator, value);
                    case "app-specific" -> ofNumber(Message::appSpecific, operator, value);
                    default ->
                        throw invalid(
                                "a condition's field is label, body, priority, app-specific, source or header:NAME");
                });
    }

    private static Predicate<Message> ofText(Function<Message, String> field, String operator, String value) {
        return operator.equals("=") || operator.equals("!=")
                ? message -> field.apply(message).equals(value) == operator.equals("=")
                : ofContent((message, part) -> field.apply(message).contains(part), operator, value);
    }

    private static Predicate<Message> ofContent(BiPredicate<Message, String> contains, String operator, String value) {
        if (!operator.equals("contains") && !operator.equals("lacks")) {
            throw invalid(operator + " does not suit that field; use contains or lacks");
        }
        if (value.isEmpty()) {
            throw invalid("the text after " + operator + " is empty");
        }
        return message -> contains.test(message, value) == operator.equals("contains");
    }

    private static Predicate<Message> ofNumber(ToIntFunction<Message> field, String operator, String value) {
        if (!value.matches("-?\\d{1,10}") || operator.length() > 2) {
            throw invalid("that field takes =, !=, <, <=, > or >=, and a whole number");
        }
        long number = Long.parseLong(value);
        String accepted = operator.equals("!=") ? "<>" : operator;
        return message -> accepted.indexOf("<=>".charAt(1 + Long.signum(field.applyAsInt(message) - number))) >= 0;
    }

    static MessageQueueException invalid(String message) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, message);
    }

    @Override
    public boolean test(Message message) {
        return test.test(message);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition && text.equals(condition.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** As it was written. */
    @Override
    public String toString() {
        return text;
    }
}
