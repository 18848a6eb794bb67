package io.lanner.store;

/** Where a record lies, header included. */
record Spot(long id, int segment, int offset, int length) {}
