package io.lanner.store;

/**
 * A place between two batches.
 *
 * @param previous the checksum of the batch before it
 */
record LogPoint(int segment, int offset, int previous) {
    static final LogPoint FIRST = new LogPoint(1, 0, 0);
}
