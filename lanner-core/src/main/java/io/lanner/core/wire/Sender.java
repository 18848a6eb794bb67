package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Trustees;
import io.lanner.core.address.Address;

/**
 * Who sent a message, as its own machine knows them. The client writes the name and the queue manager checks it.
 *
 * @param name in UTF-8; empty for the owner
 * @param administrator whether they were one there, at the time
 */
public record Sender(Bytes name, boolean administrator) {
    public static final Sender OWNER = new Sender(Bytes.EMPTY, true);

    /** A machine's name and a user's. */
    static final int NAME_BYTES = 2048;

    /** Above any real name, and low enough to leave room for a machine's in front, whatever the characters. */
    public static final int NAME_CHARS = 512;

    public static Sender of(String user, boolean administrator) {
        return user.equals(Trustees.OWNER) ? OWNER : new Sender(Bytes.of(user.getBytes(UTF_8)), administrator);
    }

    public boolean isOwner() {
        return name.length() == 0;
    }

    public String user() {
        return isOwner() ? Trustees.OWNER : Decoder.text(name);
    }

    /** As another machine knows it. A machine vouches only for its own users, so one that names a third party's speaks for itself. */
    public Sender seenFrom(Provenance from) {
        if (from.local()) {
            return this;
        }
        Sender own = Trustees.machineOf(user()).isEmpty() ? this : OWNER;
        return of(Trustees.on(from.source(), own.user()), own.administrator);
    }

    /** What a receiver is told. A machine that passes on a third party's message is no user, and its owner least of all. */
    public String shownFrom(Provenance from) {
        return from.local() || Trustees.machineOf(user()).isEmpty()
                ? seenFrom(from).user()
                : Trustees.MACHINE + Address.fold(from.source());
    }

    /** Whether {@link #seenFrom} can be stored. */
    public boolean isShortEnough() {
        return name.length() <= NAME_CHARS || user().length() <= NAME_CHARS;
    }

    public void encode(Encoder out) {
        out.putShort(name.length()).putRaw(name).putBoolean(administrator);
    }

    /** The name is a view. */
    public static Sender decode(Decoder in) {
        Bytes name = in.getRaw(in.getShort());
        boolean administrator = in.getBoolean();
        if (name.length() > NAME_BYTES) {
            throw Decoder.garbled("a sender's name is too long");
        }
        return name.length() == 0 ? OWNER : new Sender(name, administrator);
    }
}
