package io.lanner.msmq.model;

/** What was read breaks its protocol, or what is to be written does not fit it. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedException(String why) {
        super(why, null, false, false);
    }

    public static void check(boolean holds, String why) {
        if (!holds) {
            throw new MalformedException(why);
        }
    }
}
