package io.lanner.core.wire;

import io.lanner.core.Acknowledgment;
import io.lanner.core.address.Relocation;
import org.jspecify.annotations.Nullable;

/**
 * What a queue manager knows of a message beyond what its sender wrote. Many messages share one.
 * @param source the machine that it was sent on. Where it is stored, that is empty for this one.
 * @param local whether its sender and its addresses are as the machine that tells this writes them
 * @param destination the queue that it was sent to. Where it is stored, that is empty if it lies there.
 * @param outcome why it is a dead letter, or what is to be acknowledged
 * @param reason that in words
 */
public record Provenance(
        String source,
        boolean local,
        String destination,
        @Nullable Acknowledgment outcome,
        String reason) {
    /** Sent on this machine, to the queue that it is in. */
    public static final Provenance HERE = new Provenance("", true, "", null, "");

    public static Provenance from(String machine) {
        return new Provenance(machine, false, "", null, "");
    }

    /** From an MSMQ machine, which acts as a user of this one. */
    public static Provenance foreign(String machine) {
        return new Provenance(machine, true, "", null, "");
    }

    /** For one that is stored. */
    public boolean isForeign() {
        return local && !source.isEmpty();
    }

    public Provenance with(String destination, @Nullable Acknowledgment outcome, String reason) {
        return new Provenance(source, local, destination, outcome, reason);
    }

    /** An address that its sender wrote, as it has to be written here. */
    public String qualify(String address) {
        return local ? address : Relocation.fromAfar(source, address);
    }

    public void encode(Encoder out) {
        put(outcome, out.putString(source).putBoolean(local).putString(destination));
        out.putString(reason);
    }

    public static Provenance decode(Decoder in) {
        return new Provenance(in.getString(), in.getBoolean(), in.getString(), getAcknowledgment(in), in.getString());
    }

    static void put(@Nullable Acknowledgment acknowledgment, Encoder out) {
        out.putShort(acknowledgment == null ? 0 : acknowledgment.number());
    }

    static @Nullable Acknowledgment getAcknowledgment(Decoder in) {
        int number = in.getShort();
        if (number != 0 && Acknowledgment.of(number).number() != number) {
            throw Decoder.garbled("unknown kind of acknowledgment " + number);
        }
        return number == 0 ? null : Acknowledgment.of(number);
    }
}
