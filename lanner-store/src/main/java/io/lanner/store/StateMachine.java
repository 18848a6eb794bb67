package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/** The state that the store keeps for its owner. */
public interface StateMachine {
    /** Writes the state as of the last change appended, with every {@link PagedMap} that it holds. */
    void save(Encoder out);

    void restore(Decoder in);

    /** Applies a change that was appended after the restored state was saved. */
    void replay(Bytes change);
}
