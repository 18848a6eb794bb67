package io.lanner.examples.purchasing;

/** Inventory's reply to a {@link Purchase}. */
record Answer(String number, Status status) {}
