package io.lanner.engine;

import io.lanner.core.MessageId;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Mark;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Marks;
import java.util.UUID;

/** The ids under which messages leave for MSMQ. Each is remembered as long as an idempotency key, so that answers find their message. */
final class Aliases {
    private final Context context;

    Aliases(Context context) {
        this.context = context;
    }

    /** Not simply the counter's low bits: each start skips a power of two, so those would repeat after a few. */
    MessageId of(Item item) {
        return new MessageId(context.self(), (int) (item.counter() % Border.MESSAGE_NUMBERS));
    }

    void remember(MessageId alias, MessageId id) {
        UUID incarnation = id.incarnation();
        set(
                alias,
                new Mark(
                        LookupIds.BEYOND,
                        incarnation.getMostSignificantBits(),
                        incarnation.getLeastSignificantBits(),
                        id.counter()));
    }

    /** Any other id stays as it is. */
    MessageId resolve(MessageId id) {
        Mark mark = id.incarnation().equals(context.self()) ? markOf(id) : Mark.UNUSED;
        return mark.position() == 0 ? id : new MessageId(new UUID(mark.note1(), mark.note2()), (int) mark.note3());
    }

    /** Where it waits for its final acknowledgment. */
    void setPlace(MessageId alias, long lookupId) {
        Mark mark = markOf(alias);
        set(alias, new Mark(lookupId, mark.note1(), mark.note2(), mark.note3()));
    }

    long placeOf(MessageId alias) {
        return markOf(alias).position();
    }

    private Mark markOf(MessageId alias) {
        return context.state().marks().get(keyOf(alias));
    }

    private void set(MessageId alias, Mark mark) {
        context.journal().apply(new Change.Marked(keyOf(alias), mark));
    }

    /** No user has an empty name. */
    private static Marks.Key keyOf(MessageId alias) {
        return Marks.Key.of(0, "", "alias " + alias.counter());
    }
}
