package io.lanner.gateway.json;

import io.lanner.Bulk;
import io.lanner.DeadLetters;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.core.wire.LookupIds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;

/** Picks the messages that an administrator moves, counts or resends. A message has to meet every condition that was added. */
public final class MessageFilter implements Predicate<Message> {
    /** What a resend did, and how many it left because they may have been delivered. */
    public record Resend(DeadLetters.Resent resent, long unknown) {}

    /** The properties that {@link #property} knows, by their names in JSON. */
    private static final Map<String, Function<Message, Object>> PROPERTIES = Map.of(
            "sender", Message::sender,
            "sourceMachine", Message::sourceMachine,
            "contentType", Message::contentType,
            "priority", Message::priority,
            "appSpecific", Message::appSpecific,
            "bodyType", Message::bodyType,
            "deliveryCount", Message::deliveryCount,
            "responseQueue", message -> message.responseQueue().orElse(""),
            "transactionId",
                    message -> message.transactionId().map(MessageId::toString).orElse(""),
            "reason", message -> message.reason().orElse(""));

    private final List<Predicate<Message>> conditions = new ArrayList<>();
    private Optional<MessageId> id = Optional.empty();
    private Optional<List<Long>> lookupIds = Optional.empty();

    /** Whether it asks for dead letters that may have been delivered, by their class or id. */
    private boolean namesUnknown;

    public MessageFilter id(MessageId id) {
        this.id = Optional.of(id);
        namesUnknown = true;
        return add(message -> id.equals(message.id()));
    }

    /** By which a queue's index can find the message. */
    public Optional<MessageId> id() {
        return id;
    }

    public MessageFilter among(List<Long> lookupIds) {
        namesUnknown = true;
        this.lookupIds = Optional.of(lookupIds);
        Set<Long> wanted = Set.copyOf(lookupIds);
        return add(message -> wanted.contains(message.lookupId()));
    }

    /** Leaves out what has entered the queue since the message of that lookup id, at whatever priority. */
    public MessageFilter notAfter(long lookupId) {
        return add(message -> LookupIds.counterOf(message.lookupId()) <= LookupIds.counterOf(lookupId));
    }

    /** In any letter case. */
    public MessageFilter labelContains(String text) {
        Predicate<String> contains = containing(text);
        return add(message -> contains.test(message.label()));
    }

    public MessageFilter property(String name, String value) {
        Function<Message, Object> property = Values.oneOf(PROPERTIES, name);
        return add(message -> value.equals(property.apply(message).toString()));
    }

    /** In the label, a header, the correlation id or the id, in any letter case; or as it is in the body. Add it last. */
    public MessageFilter containsAnywhere(String text) {
        Predicate<String> contains = containing(text);
        String typedId = text.replace('/', '\\');
        MessageId sought = typedId.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\\\-?\\d{1,9}")
                ? MessageId.parse(typedId)
                : null;
        return add(message -> message.id().equals(sought)
                || contains.test(message.label())
                || contains.test(message.correlationId().orElse(""))
                || (!message.headers().isEmpty()
                        && message.headers().values().stream().anyMatch(contains))
                || message.bodyContains(text));
    }

    private static Predicate<String> containing(String text) {
        String folded = text.toLowerCase(Locale.ROOT);
        return other -> other.length() >= folded.length()
                && other.toLowerCase(Locale.ROOT).contains(folded);
    }

    public MessageFilter label(String label) {
        return add(message -> label.equals(message.label()));
    }

    public MessageFilter correlationId(String id) {
        return add(message -> id.equals(message.correlationId().orElse("")));
    }

    public MessageFilter header(String name, String value) {
        return add(message -> value.equals(message.headers().get(name)));
    }

    public MessageFilter olderThan(Duration age) {
        Instant limit = Instant.now().minus(age);
        return add(message -> message.arrivedTime().isBefore(limit));
    }

    public MessageFilter reason(Acknowledgment reason) {
        namesUnknown |= reason == Acknowledgment.OUTCOME_UNKNOWN;
        return add(message -> reason == message.acknowledgment().orElse(null));
    }

    public MessageFilter destination(Address address) {
        String folded = Address.fold(address.toString());
        return add(message -> folded.equals(Address.fold(message.destinationQueue())));
    }

    /** Add it last, since it reads the body. */
    public MessageFilter bodyContains(String text) {
        return add(message -> message.bodyContains(text));
    }

    private MessageFilter add(Predicate<Message> condition) {
        conditions.add(condition);
        return this;
    }

    @Override
    public boolean test(Message message) {
        for (Predicate<Message> condition : conditions) {
            if (!condition.test(message)) {
                return false;
            }
        }
        return true;
    }

    public boolean passesAll() {
        return conditions.isEmpty();
    }

    /** Those of the queue's messages that it picks. */
    public Bulk of(MessageQueue queue) {
        Bulk all = lookupIds.map(queue.bulk()::among).orElseGet(queue::bulk);
        return passesAll() ? all : all.matching(this);
    }

    public Map<DeadLetter, Long> countDeadLetters(DeadLetters letters) {
        Map<DeadLetter, Long> counts = new LinkedHashMap<>();
        for (MessageQueue queue : List.of(letters.plain(), letters.transactional())) {
            new Search(queue, this, false).scan(0, () -> true, letter -> {
                letter.deadLetter().ifPresent(why -> counts.merge(why, 1L, Long::sum));
                return true;
            });
        }
        return counts;
    }

    public Resend resend(DeadLetters letters) {
        AtomicLong unknown = new AtomicLong();
        DeadLetters.Resent resent = letters.resend(and(isSafeToResend(unknown)));
        return new Resend(resent, unknown.get());
    }

    /** Fails, and counts, the dead letters that may have been delivered, unless it asks for those. */
    public Predicate<Message> isSafeToResend(AtomicLong unknown) {
        return letter -> {
            boolean safe = namesUnknown || DeadLetters.isUndelivered(letter);
            unknown.addAndGet(safe ? 0 : 1);
            return safe;
        };
    }
}
