package io.lanner.engine;

import io.lanner.engine.link.Missive;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Position;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one band has left in the post. Each letter says what has to have arrived before it, as no answer is awaited. */
final class Trail {
    /** The last message before the next letter's, in the same stream. */
    StreamFrame.Stamp previous = StreamFrame.Stamp.NONE;

    /** The last of an earlier stream. */
    Missive.@Nullable Milestone earlier;

    /** The last of any. */
    Missive.@Nullable Milestone latest;

    private @Nullable UUID stream;

    boolean isBegun() {
        return stream != null;
    }

    void turnTo(UUID next, Position confirmed) {
        if (!next.equals(stream)) {
            stream = next;
            earlier = latest;
            previous = new StreamFrame.Stamp(confirmed.lookupId(), confirmed.stampMs());
        }
    }

    void onPosted(Item last) {
        previous = StreamFrame.Stamp.of(last);
        latest = new Missive.Milestone(Objects.requireNonNull(stream), last.lookupId());
    }
}
