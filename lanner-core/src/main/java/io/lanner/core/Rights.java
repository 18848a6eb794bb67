package io.lanner.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What may be done with a queue. The bits are MSMQ's.
 *
 * @param mask any of the bits of {@link #MANAGE}
 */
public record Rights(int mask) {
    public static final Rights NONE = new Rights(0);

    public static final Rights SEND = new Rights(0x4);
    public static final Rights PEEK = new Rights(0x2);

    /** Includes {@link #PEEK} and {@link #DELETE_MESSAGE}. */
    public static final Rights RECEIVE = new Rights(0x3);

    /** Everything. */
    public static final Rights MANAGE = new Rights(0xF003F);

    /** Enough to purge. */
    public static final Rights DELETE_MESSAGE = new Rights(0x1);

    public static final Rights DELETE_JOURNAL_MESSAGE = new Rights(0x8);
    public static final Rights RECEIVE_JOURNAL_MESSAGE = new Rights(0xA);
    public static final Rights SET_QUEUE_PROPERTIES = new Rights(0x10);

    /** Comes with any other right, unless it is denied. */
    public static final Rights GET_QUEUE_PROPERTIES = new Rights(0x20);

    public static final Rights DELETE_QUEUE = new Rights(0x10000);
    public static final Rights GET_QUEUE_PERMISSIONS = new Rights(0x20000);
    public static final Rights CHANGE_QUEUE_PERMISSIONS = new Rights(0x40000);
    public static final Rights TAKE_QUEUE_OWNERSHIP = new Rights(0x80000);
    public static final Rights GENERIC_READ = new Rights(0x2002B);
    public static final Rights GENERIC_WRITE = new Rights(0x20024);

    /** Rights are written with the first of these that fit. */
    private static final List<Map.Entry<String, Rights>> NAMES = List.of(
            Map.entry("manage", MANAGE),
            Map.entry("send", SEND),
            Map.entry("receive", RECEIVE),
            Map.entry("peek", PEEK),
            Map.entry("DeleteMessage", DELETE_MESSAGE),
            Map.entry("DeleteJournalMessage", DELETE_JOURNAL_MESSAGE),
            Map.entry("SetQueueProperties", SET_QUEUE_PROPERTIES),
            Map.entry("GetQueueProperties", GET_QUEUE_PROPERTIES),
            Map.entry("DeleteQueue", DELETE_QUEUE),
            Map.entry("GetQueuePermissions", GET_QUEUE_PERMISSIONS),
            Map.entry("ChangeQueuePermissions", CHANGE_QUEUE_PERMISSIONS),
            Map.entry("TakeQueueOwnership", TAKE_QUEUE_OWNERSHIP),
            Map.entry("FullControl", MANAGE),
            Map.entry("WriteMessage", SEND),
            Map.entry("ReceiveMessage", RECEIVE),
            Map.entry("PeekMessage", PEEK),
            Map.entry("ReceiveJournalMessage", RECEIVE_JOURNAL_MESSAGE),
            Map.entry("GenericRead", GENERIC_READ),
            Map.entry("GenericWrite", GENERIC_WRITE),
            Map.entry("none", NONE));

    public Rights {
        if ((mask & ~0xF003F) != 0) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "0x" + Integer.toHexString(mask) + " has bits that are no rights");
        }
    }

    /** Names with commas between, in any letter case: {@code send}, {@code peek}, {@code receive}, {@code manage}, or MSMQ's. */
    public static Rights parse(String text) {
        Rights all = NONE;
        for (String word : text.split(",", -1)) {
            String name = word.replaceAll("[-_\\s]", "");
            all = all.and(NAMES.stream()
                    .filter(each -> each.getKey().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(
                            () -> new MessageQueueException(
                                    ErrorCode.INVALID_PARAMETER,
                                    "'" + Texts.shown(word.strip())
                                            + "' is no right; use send, peek, receive, manage, or one of MSMQ's such as DeleteQueue"))
                    .getValue());
        }
        return all;
    }

    /** These and the others. */
    public Rights and(Rights others) {
        return new Rights(mask | others.mask);
    }

    public Rights without(Rights others) {
        return new Rights(mask & ~others.mask);
    }

    public boolean contains(Rights others) {
        return (mask & others.mask) == others.mask;
    }

    public boolean isEmpty() {
        return mask == 0;
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        Rights left = this;
        for (Map.Entry<String, Rights> each : NAMES) {
            if (!left.isEmpty() && left.contains(each.getValue())) {
                names.add(each.getKey());
                left = left.without(each.getValue());
            }
        }
        return names;
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return isEmpty() ? "none" : String.join(",", names());
    }
}
