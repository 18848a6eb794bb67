package io.lanner.store;

/** Where a record lies, header included. */
record Spot(long id, int segment, int offset, int length) {
    DamageException damage(Disk disk) {
        return new DamageException(disk, FileNames.segment(segment), "the message at byte " + offset);
    }
}
