package io.lanner.gateway.json;

import io.lanner.DeadLetters;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Picks the messages that an administrator moves, counts or resends. A message has to meet every condition that was added. */
public final class MessageFilter implements Predicate<Message> {
    /** What a resend did, and how many it left because they may have been delivered. */
    public record Resend(DeadLetters.Resent resent, long unknown) {}

    private final List<Predicate<Message>> conditions = new ArrayList<>();

    /** Whether it asks for dead letters that may have been delivered, by their class or id. */
    private boolean namesUnknown;

    public MessageFilter id(MessageId id) {
        namesUnknown = true;
        return add(message -> id.equals(message.id()));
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
        return conditions.stream().allMatch(condition -> condition.test(message));
    }

    /** Returns how many it moved. */
    public long move(MessageQueue from, MessageQueue to, long most) {
        return conditions.isEmpty() && most == Long.MAX_VALUE ? from.moveAll(to) : from.moveAll(to, this, most);
    }

    public Map<DeadLetter, Long> countDeadLetters(DeadLetters letters) {
        Map<DeadLetter, Long> counts = new LinkedHashMap<>();
        for (MessageQueue queue : List.of(letters.plain(), letters.transactional())) {
            for (Message letter : queue) {
                letter.deadLetter().filter(why -> test(letter)).ifPresent(why -> counts.merge(why, 1L, Long::sum));
                letter.releaseBody();
            }
        }
        return counts;
    }

    public Resend resend(DeadLetters letters) {
        AtomicLong unknown = new AtomicLong();
        DeadLetters.Resent resent = letters.resend(and(letter -> {
            boolean safe = namesUnknown || DeadLetters.isUndelivered(letter);
            unknown.addAndGet(safe ? 0 : 1);
            return safe;
        }));
        return new Resend(resent, unknown.get());
    }
}
