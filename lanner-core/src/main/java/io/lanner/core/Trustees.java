package io.lanner.core;

import io.lanner.core.address.Address;

/**
 * The names by which access lists and groups know people and machines. All are kept in lower case.
 *
 * <pre>
 * alice                 a user of this machine
 * ldap:alice            one who signs in through the directory server
 * enterprise:alice      one who can sign in on every member
 * store-7/alice         a user of another member
 * machine:store-7       everybody on that member
 * group:tills           a group of this machine
 * group:enterprise:hq   a group that every member has
 * ldap-group:cn=...     the directory server's group, as a member of one here
 * </pre>
 */
public final class Trustees {
    /** Whoever can read the data directory. */
    public static final String OWNER = "owner";

    public static final String GROUP = "group:";
    public static final String MACHINE = "machine:";
    public static final String LDAP_USER = "ldap:";
    public static final String LDAP_GROUP = "ldap-group:";

    /** Starts the name of a user or a group that the enterprise's directory keeps. */
    public static final String ENTERPRISE = "enterprise:";

    /** May do everything on every member, and change the directory. */
    public static final String ENTERPRISE_ADMINISTRATORS = GROUP + ENTERPRISE + "administrators";

    /** May do everything on this machine. */
    public static final String ADMINISTRATORS = GROUP + "administrators";

    /** May create queues. */
    public static final String CREATORS = GROUP + "creators";

    /** May see every queue's counts, the machines, the outgoing queues and the prepared transactions. */
    public static final String MONITORS = GROUP + "monitors";

    /** May name a response queue whose rights nobody on the message's way can check. */
    public static final String FORWARDERS = GROUP + "forwarders";

    /** All who have signed in, here or on another member. */
    public static final String EVERYONE = GROUP + "everyone";

    /** The administrators of the other members. */
    public static final String REMOTE_ADMINISTRATORS = GROUP + "remote-administrators";

    public static final int NAME_CHARS = 128;

    private Trustees() {}

    /** A new user's, group's or token's name in its standard form. Not part of the public API. */
    public static String checkName(String typed) {
        String name = typed.length() > NAME_CHARS ? "" : Address.fold(typed);
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.@-]*")) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a name is 1 to " + NAME_CHARS + " letters, digits, - _ . or @, and starts with a letter or digit");
        }
        return name;
    }

    /** The same for one that may be the enterprise's. Not part of the public API. */
    public static String checkAccount(String typed) {
        return typed.regionMatches(true, 0, ENTERPRISE, 0, ENTERPRISE.length())
                ? ENTERPRISE + checkName(typed.substring(ENTERPRISE.length()))
                : checkName(typed);
    }

    /** Whether it names a user or a group of the enterprise. Not part of the public API. */
    public static boolean isEnterprises(String name) {
        int start = name.regionMatches(true, 0, GROUP, 0, GROUP.length()) ? GROUP.length() : 0;
        return name.regionMatches(true, start, ENTERPRISE, 0, ENTERPRISE.length());
    }

    /** The same for a user, who may be the directory server's. Not part of the public API. */
    public static String checkUser(String typed) {
        if (!typed.regionMatches(true, 0, LDAP_USER, 0, LDAP_USER.length())) {
            return checkAccount(typed);
        }
        int length = typed.length() - LDAP_USER.length();
        if (length == 0 || length > NAME_CHARS || typed.chars().anyMatch(Character::isISOControl)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a directory user's name is 1 to " + NAME_CHARS + " printable characters");
        }
        return Address.fold(typed);
    }

    /** A user of that machine, as others name it. */
    public static String on(String machine, String user) {
        return Address.fold(machine) + "/" + user;
    }

    /** The machine of {@code store-7/alice}; empty for a name without one. Not part of the public API. */
    public static String machineOf(String user) {
        int slash = user.indexOf('/');
        return slash < 0 || user.lastIndexOf(':', slash) >= 0 ? "" : user.substring(0, slash);
    }

    /** For Lanner's own modules; not part of the public API. */
    public static String withoutMachine(String user) {
        String machine = machineOf(user);
        return machine.isEmpty() ? user : user.substring(machine.length() + 1);
    }

    /** For Lanner's own modules; not part of the public API. */
    public static boolean makesAdministrator(String group) {
        return group.equals(ADMINISTRATORS) || group.equals(ENTERPRISE_ADMINISTRATORS);
    }
}
