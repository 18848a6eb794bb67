package io.lanner.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;

/** The books of one sender and one receiver. Messages are numbered from 1, and each is taken before the next. Thread-safe. */
final class Account {
    final String name;

    private final Set<Long> perhapsSentTwice = new HashSet<>();
    private long sent;
    private long last;
    private boolean removed;
    private long repeats;

    Account(String name) {
        this.name = name;
    }

    /** Mostly small, and now and then large enough for a file of its own. */
    String bodyOf(long number) {
        int draw = new SplittableRandom(name.hashCode() * 1_000_003L + number).nextInt(1000);
        int chars = draw < 600 ? 100 : draw < 900 ? 1 << 10 : draw < 970 ? 8 << 10 : draw < 999 ? 64 << 10 : 5 << 19;
        String word = number + " " + name + " ";
        return word.repeat(1 + chars / word.length());
    }

    synchronized long sent() {
        return sent;
    }

    synchronized void onSent() {
        sent++;
    }

    /** For a way to send that cannot tell whether a failed send took effect. */
    synchronized void onDoubt() {
        perhapsSentTwice.add(sent + 1);
    }

    /** The last one may come again only if its send or its removal was left in doubt. */
    synchronized void onDelivered(String body) {
        long number = Long.parseLong(body.substring(0, body.indexOf(' ')));
        assertThat(body.equals(bodyOf(number)))
                .as(name + ": message " + number + " is whole, and its own")
                .isTrue();
        boolean mayRepeat = number == last && (!removed || perhapsSentTwice.contains(number));
        assertThat(number).as(name + ": the next message").isEqualTo(mayRepeat ? last : last + 1);
        repeats += mayRepeat ? 1 : 0;
        last = number;
        removed = false;
    }

    synchronized void onRemoved() {
        removed = true;
    }

    synchronized long waiting() {
        return sent - last;
    }

    @Override
    public synchronized String toString() {
        return "%-32s %,9d sent %,9d received %,5d repeated after a doubt".formatted(name, sent, last, repeats);
    }
}
