package io.lanner.core.address;

import io.lanner.core.MessageQueueException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a queue is, as far as its text tells. Nothing here looks up a machine or checks that a queue exists.
 *
 * <p>Every address is valid, and its {@code toString()} is a canonical text that parses back to an equal value. To keep
 * that promise the constructors throw {@link IllegalArgumentException} for parts that {@link #parse} would refuse.
 *
 * <p>Names keep the case in which they were typed, so unequal addresses can mean one queue: see {@link #fold}.
 */
public sealed interface Address {
    /** MSMQ's limit on a queue's name. Like every length here, it counts UTF-16 units. */
    int MAX_NAME_LENGTH = 124;

    /** MSMQ's limit on a subqueue's name. */
    int MAX_SUBQUEUE_LENGTH = 32;

    /** The subqueue in which messages wait out their delay. */
    String SCHEDULED = "scheduled$";

    /** MSMQ's limit on a queue's label. */
    int MAX_LABEL_LENGTH = 124;

    /** The limit on a whole address. Its UTF-8 form always fits a 16-bit length. */
    int MAX_TEXT_LENGTH = 16_384;

    /** The limit on a list, which bounds the copies that one send can make. */
    int MAX_MEMBERS = 256;

    /**
     * Reads a path name, a format name, {@code Label:text} or {@code List:name}, in any letter case and with either kind of slash. A bare
     * {@code orders} means {@code ./private$/orders}, and the prefix {@code FormatName:} may be left out.
     *
     * @throws MessageQueueException {@code ILLEGAL_FORMAT_NAME} if the text starts like a format name and is not one,
     *     {@code ILLEGAL_QUEUE_PATH_NAME} for any other bad text
     */
    static Address parse(String text) {
        return AddressParser.parse(text);
    }

    /**
     * Returns the key by which two queue or subqueue names are the same, whatever the default locale.
     *
     * <p>Letters fold one for one, as in Unicode's simple case folding, and the result is in NFC. So the three sigmas
     * are one letter and it does not matter how an accent was typed, while {@code ı} differs from {@code i} and
     * {@code ß} from {@code ss}.
     */
    static String fold(String name) {
        return CaseFolding.fold(name);
    }

    /** The address as MSMQ's format name, without the prefix {@code FormatName:}. A label or a list's name has none, and stays as it is. */
    default String formatName() {
        if (this instanceof Named queue) {
            String suffix = queue.journal() ? SystemKind.JOURNAL.suffix() : queue.subqueue();
            return "DIRECT=OS:" + queue.machine() + (queue.isPrivate() ? "\\private$\\" : "\\") + queue.name()
                    + (suffix == null ? "" : ";" + suffix);
        }
        if (this instanceof SystemQueue system) {
            return "DIRECT=OS:" + system.machine() + "\\SYSTEM$;"
                    + system.kind().suffix();
        }
        return this instanceof Labelled || this instanceof NamedList
                ? toString()
                : toString().substring(FormatNames.PREFIX.length());
    }

    /** A queue by machine and name, or its subqueue or journal: a path name, {@code DIRECT=OS:} or {@code DIRECT=TCP:}. */
    record Named(
            Machine machine,
            boolean isPrivate,
            String name,
            @Nullable String subqueue,
            boolean journal) implements Address {
        public Named {
            Names.checkQueue(name);
            if (subqueue != null) {
                Names.checkSubqueue(subqueue);
                if (journal) {
                    throw new Malformed("a subqueue has no journal of its own", "./private$/orders/journal$");
                }
            }
        }

        @Override
        public String toString() {
            String queue = machine + (isPrivate ? "/private$/" : "/") + name;
            if (subqueue != null) {
                return AddressParser.unambiguous(queue + ';' + subqueue);
            }
            return AddressParser.unambiguous(journal ? queue + "/journal$" : queue);
        }
    }

    /** A system queue by its machine's name: {@code ./deadletter$} or {@code DIRECT=OS:host\SYSTEM$;DEADLETTER}. */
    record SystemQueue(Machine machine, SystemKind kind) implements Address {
        @Override
        public String toString() {
            return AddressParser.unambiguous(machine + "/" + kind.pathName());
        }
    }

    /** A public queue by its id: {@code PUBLIC=guid}. */
    record PublicId(UUID queue, boolean journal) implements Address {
        @Override
        public String toString() {
            return FormatNames.PREFIX + "PUBLIC=" + queue + (journal ? ";JOURNAL" : "");
        }
    }

    /** A private queue by its queue manager's id and its own number, which is unsigned: {@code PRIVATE=guid\0000000d}. */
    record PrivateId(UUID machine, int number, boolean journal) implements Address {
        @Override
        public String toString() {
            String digits = Integer.toHexString(number);
            return FormatNames.PREFIX + "PRIVATE=" + machine + '\\' + "0".repeat(8 - digits.length()) + digits
                    + (journal ? ";JOURNAL" : "");
        }
    }

    /** A system queue by its queue manager's id: {@code MACHINE=guid;DEADLETTER}. */
    record MachineQueue(UUID machine, SystemKind kind) implements Address {
        @Override
        public String toString() {
            return FormatNames.PREFIX + "MACHINE=" + machine + ';' + kind.suffix();
        }
    }

    /** A bridge to a foreign system: {@code CONNECTOR=guid}. */
    record Connector(UUID id) implements Address {
        @Override
        public String toString() {
            return FormatNames.PREFIX + "CONNECTOR=" + id;
        }
    }

    /** A queue by URL: {@code DIRECT=HTTP://host/msmq/private$/orders}. All but the queue's name is lower-cased. */
    record Http(URI uri) implements Address {
        public Http {
            uri = QueueUrls.canonical(uri.toString());
        }

        /** The same queue by its machine and name. */
        public Named queue() {
            return QueueUrls.queueAt(uri);
        }

        @Override
        public String toString() {
            return FormatNames.PREFIX + "DIRECT=" + uri;
        }
    }

    /** A distribution list: {@code DL=guid} or {@code DL=guid@domain}. The domain is lower-cased. */
    record DistributionList(UUID id, @Nullable String domain) implements Address {
        public DistributionList {
            if (domain != null) {
                domain = domain.toLowerCase(Locale.ROOT);
                Hosts.checkDomain(domain);
            }
        }

        @Override
        public String toString() {
            return FormatNames.PREFIX + "DL=" + id + (domain == null ? "" : "@" + domain);
        }
    }

    /** A distribution list by its name: {@code List:name}. */
    record NamedList(String name) implements Address {
        public NamedList {
            Names.checkList(name);
        }

        @Override
        public String toString() {
            return AddressParser.LIST_PREFIX + name;
        }
    }

    /** An IPv4 multicast group: {@code MULTICAST=234.1.1.1:8001}. */
    record Multicast(String address, int port) implements Address {
        public Multicast {
            if (!IpLiterals.isMulticast(address)) {
                throw new Malformed("the group is not from 224.0.0.0 to 239.255.255.255", FormatNames.MULTICAST_FORM);
            }
            if (port < 0 || port > Machine.MAX_PORT) {
                throw new Malformed("the port is not a number from 0 to 65535", FormatNames.MULTICAST_FORM);
            }
        }

        @Override
        public String toString() {
            return FormatNames.PREFIX + "MULTICAST=" + address + ':' + port;
        }
    }

    /** The one public queue that has this label: {@code Label:text}. */
    record Labelled(String label) implements Address {
        public Labelled {
            Names.checkLabel(label);
        }

        @Override
        public String toString() {
            return AddressParser.LABEL_PREFIX + label;
        }
    }

    /** Two or more destinations of one send, in the order given: format names with commas between them. */
    record Multiple(List<Address> members) implements Address {
        public Multiple {
            members = List.copyOf(members);
            AddressLists.check(members);
        }

        @Override
        public String toString() {
            return AddressLists.write(members);
        }
    }
}
