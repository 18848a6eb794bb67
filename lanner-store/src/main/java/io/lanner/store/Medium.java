package io.lanner.store;

/** What every part of a store works with. */
record Medium(Disk disk, DiskSpace space, Geometry geometry, Workers workers, Time time) {}
