package io.lanner.amqp.message;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.Found;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.selector.filter.BooleanExpression;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.filter.Filterable;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedByte;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.UnsignedShort;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.jspecify.annotations.Nullable;

/** A Jakarta Messaging selector, which sees a message as Qpid JMS shows it. For one thread at a time. */
public final class MessageSelector implements Predicate<Found> {
    private static final int LONGEST = 4096;

    /** The parser's time doubles with each level. */
    private static final int NESTING = 10;

    /** They also join texts, at a cost that grows with their square. */
    private static final int PLUSES = 16;

    private static final Pattern BY_CORRELATION =
            Pattern.compile("\\s*JMSCorrelationID\\s*=\\s*'(?!ID:AMQP_)([^']+)'\\s*");

    private final String text;
    private final BooleanExpression expression;
    private final Codec codec = new Codec();
    private final Likes likes = new Likes();

    public MessageSelector(String text) {
        this.text = Limits.checkLength(text, LONGEST, "the selector", ErrorCode.INVALID_PARAMETER);

        checkCost(text);
        try {
            expression = SelectorParser.parse(likes.replaceIn(text));
        } catch (FilterException | RuntimeException | StackOverflowError e) {
            throw invalid("it is not a valid selector: " + text, e);
        }
    }

    /** The one that it asks for, if it asks for nothing else. Such a message is found by an index. */
    public Optional<String> correlationId() {
        Matcher matcher = BY_CORRELATION.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    @Override
    public boolean test(Found found) {
        try {
            return expression.matches(new View(sectionsOf(found), likes));
        } catch (FilterException | RuntimeException incomparable) {
            return false;
        }
    }

    private Sections sectionsOf(Found found) {
        Original original = Original.of(found);
        if (original == null) {
            return ToAmqp.sections(found);
        }
        Sections sections = new Sections();
        sections.addAll(original.header(), codec);
        sections.addAll(original.segments().get(0).framing(), codec);
        return sections;
    }

    private static void checkCost(String text) {
        String punctuation = Likes.punctuationOf(text);
        if (punctuation.chars().filter(c -> c == '+').count() > PLUSES) {
            throw invalid("a selector is limited to " + PLUSES + " plus signs", null);
        }
        int depth = 0;
        for (int at = 0; at < punctuation.length(); at++) {
            char c = punctuation.charAt(at);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (depth > NESTING) {
                throw invalid("a selector is limited to " + NESTING + " levels of brackets", null);
            }
        }
    }

    private static MessageQueueException invalid(String why, @Nullable Throwable cause) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, why, cause);
    }

    private record View(Sections sections, Likes likes) implements Filterable {
        @Override
        public @Nullable Object getProperty(SimpleString name) {
            Likes.Like like = likes.named(name.toString());
            return like == null ? property(name.toString()) : like.test(property(like.property()));
        }

        private @Nullable Object property(String name) {
            Properties properties = sections.properties;
            return switch (name) {
                case "JMSPriority" -> Math.min(sections.header.getPriority() & 0xFF, 9);
                case "JMSDeliveryMode" -> sections.header.isDurable() ? "PERSISTENT" : "NON_PERSISTENT";
                case "JMSMessageID" ->
                    properties.getMessageId() instanceof String id && !id.startsWith("ID:")
                            ? "ID:AMQP_NO_PREFIX:" + id
                            : id(properties.getMessageId());
                case "JMSCorrelationID" -> id(properties.getCorrelationId());
                case "JMSTimestamp" -> properties.getCreationTime();
                case "JMSExpiration" -> properties.getAbsoluteExpiryTime();
                case "JMSType" -> properties.getSubject();
                case "JMSXGroupID" -> properties.getGroupId();
                default -> comparable(sections.application.get(name));
            };
        }

        private static @Nullable Object id(@Nullable Object id) {
            if (id instanceof Binary bytes) {
                return "ID:AMQP_BINARY:" + ToLanner.text(bytes).toUpperCase(Locale.ROOT);
            }
            return id instanceof UUID ? "ID:AMQP_UUID:" + id : id instanceof UnsignedLong ? "ID:AMQP_ULONG:" + id : id;
        }

        private static @Nullable Object comparable(@Nullable Object value) {
            if (value instanceof UnsignedByte
                    || value instanceof UnsignedShort
                    || value instanceof UnsignedInteger
                    || value instanceof UnsignedLong) {
                return ((Number) value).longValue();
            }
            return value instanceof Symbol ? value.toString() : value;
        }

        @Override
        public <T> T getBodyAs(Class<T> type) throws FilterException {
            throw new FilterException("a selector cannot see the body");
        }

        @Override
        public @Nullable Object getLocalConnectionId() {
            return null;
        }
    }
}
