package io.lanner.store;

import org.jspecify.annotations.Nullable;

/** What a store's parts work with. Only a replica's has a replication. */
record Medium(
        Disk disk,
        DiskSpace space,
        Geometry geometry,
        Workers workers,
        Time time,
        @Nullable Replication replication) {}
