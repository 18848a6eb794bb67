package io.lanner.connectors;

/** A message has no form on the other side, and never will. */
public final class UnconvertibleException extends Exception {
    private static final long serialVersionUID = 1;

    public UnconvertibleException(String why) {
        super(why, null, false, false);
    }

    public static void checkSize(long bytes, Shift shift) throws UnconvertibleException {
        if (bytes > shift.connector().maxBytes()) {
            throw new UnconvertibleException("it has " + bytes + " bytes, and max-size is "
                    + shift.connector().maxBytes());
        }
    }

    /** For a dead letter, or for one that is set aside. */
    public String reasonAt(Shift shift) {
        return "the connector " + shift.connector().name() + " cannot convert it: " + getMessage();
    }
}
