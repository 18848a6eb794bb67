package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Takes a copy of the directory from any version at or past {@code from} to the version {@code to}. A controller signs it, so
 * any member can pass it on. It is one amendment, or the latest word on everything that a run of them touched.
 *
 * @param asOf the controller's version when it signed. More follows if that is past {@code to}
 * @param digest of the whole directory at {@code asOf}
 */
public record Increment(long from, long to, long asOf, long digest, List<Stamped> listings, Bytes signature) {
    /** A listing, with the version that brought it. */
    public record Stamped(long version, Listing listing) {
        void encode(Encoder out) {
            listing.encode(out.putLong(version));
        }

        static Stamped decode(Decoder in) {
            return new Stamped(in.getLong(), Listing.decode(in));
        }

        /** What it adds to the directory's digest. That guards against accidents; signatures guard against the rest. */
        long weight() {
            return listing instanceof Listing.Gone
                    ? 0
                    : new SplittableRandom(version * 31 + listing.key().hashCode()).nextLong();
        }
    }

    public boolean isLast() {
        return to == asOf;
    }

    public Bytes signedPart() {
        return Bytes.of(
                Digests.sha256(content(new Encoder(256).putString("directory")).bytes()));
    }

    public Increment signed(Bytes signature) {
        return new Increment(from, to, asOf, digest, listings, signature);
    }

    public void encode(Encoder out) {
        content(out).putBytes(signature);
    }

    public Bytes encoded() {
        Encoder out = new Encoder(256);
        encode(out);
        return out.bytes();
    }

    private Encoder content(Encoder out) {
        return out.putLong(from).putLong(to).putLong(asOf).putLong(digest).putList(listings, Stamped::encode);
    }

    public static Increment decode(Decoder in) {
        return new Increment(
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getList(Stamped::decode),
                in.getBytes().copy());
    }
}
