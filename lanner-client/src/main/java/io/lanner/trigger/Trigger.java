package io.lanner.trigger;

import io.lanner.core.address.Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rules that {@code lanner serve} applies to a queue's messages. Each rule that matches runs, in order. A message that none
 * matches stays in the queue.
 *
 * @param parallel how many messages are worked on at once; order is kept only with 1
 * @param retries how often a message is tried again, with all its rules, before it is set aside
 * @param halts whether the trigger stops at such a message instead
 * @param timeout how long one action may take
 */
public record Trigger(
        String name,
        String queue,
        Processing processing,
        int parallel,
        int retries,
        boolean halts,
        Duration timeout,
        boolean enabled,
        List<Rule> rules) {
    private static final int MOST_PARALLEL = 64;
    private static final int MOST_RETRIES = 1_000_000;
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

    /** What becomes of a message. */
    public enum Processing {
        /** It stays, and the trigger remembers its place. */
        PEEK,
        /** It is held while the actions run, and removed when all have succeeded. */
        RECEIVE,
        /** The same, and as in MSMQ never in parallel. */
        TRANSACTIONAL
    }

    public Trigger {
        require(
                name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}"),
                "a trigger's name is 1 to 64 letters, digits, - _ or . such as ship-orders");
        queue = Address.parse(queue).toString();
        require(
                parallel >= 1 && parallel <= MOST_PARALLEL,
                "a trigger works on 1 to " + MOST_PARALLEL + " messages at once");
        require(
                parallel == 1 || processing != Processing.TRANSACTIONAL,
                "a transactional trigger works on one message at a time");
        require(retries >= 0 && retries <= MOST_RETRIES, "retries are from 0 to " + MOST_RETRIES);
        require(
                timeout.compareTo(LONGEST_TIMEOUT) <= 0 && timeout.toMillis() > 0,
                "an action's timeout is from a millisecond to a day");
        require(!rules.isEmpty(), "a trigger needs a rule");
        rules = List.copyOf(rules);
    }

    /** It receives one message at a time, with five retries and a minute for each action. */
    public static Trigger of(String name, String queue, Rule... rules) {
        return new Trigger(name, queue, Processing.RECEIVE, 1, 5, false, Duration.ofMinutes(1), true, List.of(rules));
    }

    public Trigger withProcessing(Processing processing) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withParallel(int parallel) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withRetries(int retries) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withHalt(boolean halts) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withTimeout(Duration timeout) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withEnabled(boolean enabled) {
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, rules);
    }

    public Trigger withRule(Rule rule) {
        return new Trigger(
                name,
                queue,
                processing,
                parallel,
                retries,
                halts,
                timeout,
                enabled,
                Stream.concat(rules.stream(), Stream.of(rule)).toList());
    }

    /** The first rule's place is 1. */
    public Trigger withoutRule(int place) {
        require(place >= 1 && place <= rules.size(), "the trigger's rules are numbered from 1 to " + rules.size());
        List<Rule> left = new ArrayList<>(rules);
        left.remove(place - 1);
        return new Trigger(name, queue, processing, parallel, retries, halts, timeout, enabled, left);
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw Condition.invalid(rule);
        }
    }
}
