package io.lanner.examples.email;

import static java.util.stream.Collectors.joining;

import io.lanner.Directory;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import java.util.List;
import java.util.UUID;

/** Finds people in this machine's copy of the directory, so it needs no other machine to be on. */
final class AddressBook {
    /** Tells mailboxes from the enterprise's other public queues. */
    static final UUID CATEGORY = UUID.fromString("5b0f6c1e-8d47-4a39-b2e5-7c93d1a4f608");

    private final Directory directory;

    AddressBook(Directory directory) {
        this.directory = directory;
    }

    /** Labels can repeat, and this cannot. */
    static String addressOf(PublicQueueInfo mailbox) {
        return mailbox.name() + "@" + mailbox.machine();
    }

    List<PublicQueueInfo> everyone() {
        return directory.find(QueueCriteria.any().withCategory(CATEGORY));
    }

    /** Compares here because {@link QueueCriteria#withLabel} minds letter case. */
    private List<PublicQueueInfo> called(String name) {
        return everyone().stream()
                .filter(mailbox -> name.equalsIgnoreCase(name.contains("@") ? addressOf(mailbox) : mailbox.label()))
                .toList();
    }

    /** The one mailbox that a name or an address means. */
    PublicQueueInfo find(String name) {
        List<PublicQueueInfo> found = called(name);
        if (found.isEmpty()) {
            throw new Refusal("Nobody is called " + name + ". Type who to see the names.");
        }
        if (found.size() > 1) {
            throw new Refusal(found.size() + " people are called " + name + ". Say which: "
                    + found.stream().map(AddressBook::addressOf).collect(joining(" or ")) + ".");
        }
        return found.get(0);
    }
}
