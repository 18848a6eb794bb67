package io.lanner.engine.state;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;

/**
 * Keeps listings in pages, so that a checkpoint writes only those that have changed. Each takes a run of rows, whose keys are
 * its number and then their place in it.
 */
final class Shelf {
    /** Hears of a listing, with its number and its size. */
    interface Reader {
        void onFound(long number, Increment.Stamped listing, int bytes);
    }

    private static final int LONGS = 7;
    private static final int ROW_BYTES = LONGS * Long.BYTES;
    private static final int PLACE_BITS = 16;

    final PagedMap pages;

    Shelf(Store store) {
        pages = store.newMap(LONGS);
    }

    /** Returns its size. */
    int put(long number, Increment.Stamped listing) {
        Encoder out = new Encoder(256);
        listing.encode(out);
        int bytes = out.length();
        Decoder rows = new Decoder(
                out.putRaw(Bytes.of(new byte[Math.floorMod(-bytes, ROW_BYTES)])).bytes());
        for (long key = number << PLACE_BITS; rows.hasMore(); key++) {
            pages.insert(key);
            for (int i = 0; i < LONGS; i++) {
                pages.setValue(i, rows.getLong());
            }
        }
        return bytes;
    }

    void remove(long number) {
        while (pages.seek(number << PLACE_BITS) && pages.key() >>> PLACE_BITS == number) {
            pages.remove();
        }
    }

    /** In the order of their numbers. */
    void readAll(Reader reader) {
        Encoder bytes = new Encoder(256);
        for (boolean more = pages.seekFirst(); more; bytes.clear()) {
            long number = pages.key() >>> PLACE_BITS;
            for (; more && pages.key() >>> PLACE_BITS == number; more = pages.next()) {
                for (int i = 0; i < LONGS; i++) {
                    bytes.putLong(pages.value(i));
                }
            }
            Increment.Stamped listing;
            try {
                listing = Increment.Stamped.decode(new Decoder(bytes.bytes()));
            } catch (MessageQueueException partlyLost) {
                continue; // Only salvage reads past a damaged page. The digest shows the gap, and the copy is fetched
                // anew.
            }
            reader.onFound(number, listing, bytes.length());
        }
    }
}
