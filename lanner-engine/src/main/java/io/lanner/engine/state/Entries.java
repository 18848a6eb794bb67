package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.store.Store;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts an atomic run of changes into log entries, and reads them back. A run too large for one entry is cut into parts,
 * which follow one another with no checkpoint between, and count only once the last is there.
 */
public final class Entries {
    /** These start a part, and no {@link Change} has their types. */
    private static final int FIRST_PART = 253;

    private static final int NEXT_PART = 254;
    private static final int LAST_PART = 255;

    private @Nullable Encoder unfinished;

    static void write(Bytes changes, Store store) {
        int partBytes = store.geometry().segmentBytes() / 8;
        if (changes.length() <= partBytes) {
            store.append(changes);
            return;
        }
        for (int from = 0; from < changes.length(); from += partBytes) {
            int length = Math.min(partBytes, changes.length() - from);
            Encoder part = new Encoder(1 + Integer.BYTES + length)
                    .putByte(from == 0 ? FIRST_PART : from + length < changes.length() ? NEXT_PART : LAST_PART);
            store.append(part.putInt(from)
                    .putRaw(new Bytes(changes.array(), changes.offset() + from, length))
                    .bytes());
        }
    }

    boolean isUnfinished() {
        return unfinished != null;
    }

    void dropUnfinished() {
        unfinished = null;
    }

    public void read(Bytes entry, Consumer<Change> changes) {
        Decoder in = new Decoder(entry);
        int type = in.getByte();
        if (type < FIRST_PART) {
            unfinished = null;
            decode(entry, changes);
            return;
        }
        Encoder parts = type == FIRST_PART ? new Encoder(4 * entry.length()) : unfinished;
        unfinished = null;
        // A gap comes only of damage, which salvage reads past.
        if (parts == null || in.getInt() != parts.length()) {
            return;
        }
        parts.putRaw(in.getRest());
        if (type == LAST_PART) {
            decode(parts.bytes(), changes);
        } else {
            unfinished = parts;
        }
    }

    private static void decode(Bytes run, Consumer<Change> changes) {
        for (Decoder in = new Decoder(run); in.hasMore(); ) {
            changes.accept(Change.decode(in));
        }
    }
}
