package io.lanner.engine;

import io.lanner.engine.link.Frame;
import io.lanner.engine.state.Increment;
import java.util.Set;
import java.util.UUID;

/** One of the things that share the links. A {@link MessageQueueException} from a frame ends its link. */
interface LinkService {
    default void onUp(Link link, Peer peer) {}

    default void onDown(Link link, Peer peer) {}

    /** None of its addresses worked. */
    default void onUnreachable(Peer peer) {}

    /** Members have come, gone or moved; also called at the start. */
    default void onRosterChanged() {}

    /** With {@code all}, listings may have changed that the increment does not name. */
    default void onDirectoryChanged(Increment increment, boolean all) {}

    /** A trunk somewhere has come up or gone down. */
    default void onRoutesChanged() {}

    /** Adds the members with which it has unfinished business, so that their links are kept. */
    default void addNeeded(Set<UUID> members) {}

    /** Each service is offered every frame. */
    default void onFrame(Link link, Peer peer, Frame frame) {}

    /** Sends what has become due. Nothing is sent from inside a commit, whose log entry a frame would cut in two. */
    default void step() {}

    default boolean hasStep() {
        return false;
    }

    default void tick() {}
}
