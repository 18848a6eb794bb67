package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.engine.state.Listing.DistributionList;
import io.lanner.engine.state.Listings;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Expands the addresses that stand for several queues: distribution lists, and format names with commas between. */
final class Mailshots {
    private static final int QUEUES = 10_000;
    private static final int REMEMBERED_MEMBERS = 100_000;
    private static final int CHARS_PER_MEMBER = 64;

    private final Context context;
    private final Map<String, List<String>> expanded = new HashMap<>();
    private long expandedAt;
    private int remembered;

    Mailshots(Context context) {
        this.context = context;
    }

    /** What is written between the commas. */
    static List<String> split(String address) {
        return address.indexOf(',') >= 0 && Address.parse(address) instanceof Address.Multiple list
                ? list.members().stream().map(Address::toString).toList()
                : List.of(address);
    }

    /** Never empty. A list that is met again is passed over, so loops do no harm. */
    List<String> expand(String address) {
        if (expandedAt != context.directory().version() || remembered > REMEMBERED_MEMBERS) {
            expandedAt = context.directory().version();
            expanded.clear();
            remembered = 0;
        }
        List<String> queues = expanded.get(address);
        if (queues == null) {
            queues = walk(address);
            expanded.put(address, queues);
            // A long address may name one queue many times.
            remembered += queues.size() + address.length() / CHARS_PER_MEMBER;
        }
        return queues;
    }

    private List<String> walk(String address) {
        Set<String> queues = new LinkedHashSet<>();
        Set<UUID> seen = new HashSet<>();
        ArrayDeque<String> left = new ArrayDeque<>(split(address));
        while (!left.isEmpty()) {
            String next = left.remove();
            DistributionList list = listAt(next);
            if (list == null) {
                queues.add(next);
            } else if (seen.add(list.id())) {
                left.addAll(list.members());
            }
            if (queues.size() > QUEUES) {
                throw Caps.reached(QUEUES, "queues in one send", "send to the lists in " + address + " one by one");
            }
        }
        if (queues.isEmpty()) {
            throw new MessageQueueException(
                    ErrorCode.QUEUE_NOT_FOUND,
                    address + " has no queues, so a message would go nowhere; add one with: lanner directory list add");
        }
        return List.copyOf(queues);
    }

    /** Null for an address of another kind. */
    @Nullable
    DistributionList listAt(String text) {
        Address address = Address.parse(text);
        if (address instanceof Address.DistributionList id) {
            DistributionList list = context.listings().list(id.id());
            if (list == null) {
                throw notFound(ErrorCode.QUEUE_NOT_FOUND, address.toString());
            }
            return list;
        }
        return address instanceof Address.NamedList named
                ? named(context.listings(), named.name(), ErrorCode.QUEUE_NOT_FOUND)
                : null;
    }

    static DistributionList named(Listings listings, String name, ErrorCode ifMissing) {
        DistributionList list = listings.lists().get(Address.fold(name));
        if (list == null) {
            throw notFound(ifMissing, name);
        }
        return list;
    }

    private static MessageQueueException notFound(ErrorCode code, String name) {
        return new MessageQueueException(
                code, "there is no distribution list " + name + "; see them with: lanner directory list show");
    }
}
