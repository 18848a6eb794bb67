package io.lanner.engine;

/** An arriving stream has to wait, and send its unfinished transaction again. */
final class NoRoom extends Exception {
    private static final long serialVersionUID = 1;

    final long neededBytes;

    NoRoom(String reason, long neededBytes) {
        super(reason, null, false, false);
        this.neededBytes = neededBytes;
    }
}
