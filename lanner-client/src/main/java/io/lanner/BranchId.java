package io.lanner;

import java.util.HexFormat;
import java.util.Optional;
import javax.transaction.xa.Xid;

/** An {@link Xid} that can be compared, and written as text. */
record BranchId(int format, String globalHex, String qualifierHex) implements Xid {
    static BranchId of(Xid xid) {
        return new BranchId(
                xid.getFormatId(),
                HexFormat.of().formatHex(xid.getGlobalTransactionId()),
                HexFormat.of().formatHex(xid.getBranchQualifier()));
    }

    /** Empty for a text that {@link #toString} did not write. */
    static Optional<BranchId> parse(String text) {
        String[] parts = text.split(":", -1);
        return text.matches("-?\\d{1,10}(:([0-9a-f]{2})*){2}")
                ? Optional.of(new BranchId((int) Long.parseLong(parts[0]), parts[1], parts[2]))
                        .filter(id -> id.toString().equals(text))
                : Optional.empty();
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return HexFormat.of().parseHex(globalHex);
    }

    @Override
    public byte[] getBranchQualifier() {
        return HexFormat.of().parseHex(qualifierHex);
    }

    @Override
    public String toString() {
        return format + ":" + globalHex + ":" + qualifierHex;
    }
}
