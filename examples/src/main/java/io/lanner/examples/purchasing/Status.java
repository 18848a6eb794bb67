package io.lanner.examples.purchasing;

/** Where a purchase stands. */
enum Status {
    REQUESTED,
    ALLOCATED,
    OUT_OF_STOCK
}
