package io.lanner.core.directory;

import io.lanner.core.address.Address;
import java.util.List;
import java.util.UUID;

/** A name for several queues and other lists. Each member is an address. */
public record DistributionListInfo(String name, UUID id, List<String> members) {
    public String address() {
        return new Address.NamedList(name).toString();
    }

    /** MSMQ's way to write its address. */
    public String formatName() {
        return new Address.DistributionList(id, null).toString();
    }
}
