package io.lanner.core.directory;

import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import java.time.Instant;
import java.util.UUID;

/** A public queue, as the directory lists it. Its counts are known only to its machine. */
public record PublicQueueInfo(
        String machine,
        String name,
        UUID id,
        String label,
        UUID category,
        boolean transactional,
        int basePriority,
        Instant createTime,
        Instant lastModifyTime) {
    public String path() {
        return new Address.Named(new Machine(machine, 0), false, name, null, false).toString();
    }

    /** Its address by id, which stays the same when it is moved. */
    public String formatName() {
        return new Address.PublicId(id, false).toString();
    }
}
