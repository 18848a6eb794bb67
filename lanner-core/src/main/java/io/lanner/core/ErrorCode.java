package io.lanner.core;

/** Why a call failed. Where MSMQ has the same error, the number is MSMQ's; Lanner's own start at 0xE00E0001. */
public enum ErrorCode {
    QUEUE_NOT_FOUND(0xC00E0003),
    QUEUE_EXISTS(0xC00E0005),
    INVALID_PARAMETER(0xC00E0006),
    /** The queue manager object was closed. */
    INVALID_HANDLE(0xC00E0007),
    /** The calling thread was interrupted, or the queue manager object was closed during the call. */
    OPERATION_CANCELED(0xC00E0008),
    /** Another reader has the queue to itself, or is in the way of one that wants it. */
    SHARING_VIOLATION(0xC00E0009),
    SERVICE_NOT_AVAILABLE(0xC00E000B),
    MACHINE_NOT_FOUND(0xC00E000D),
    /** No majority of the controllers could be reached, and the directory was not changed. MSMQ's {@code NoDs}. */
    DIRECTORY_NOT_AVAILABLE(0xC00E0013),
    ILLEGAL_QUEUE_PATH_NAME(0xC00E0014),
    ILLEGAL_PROPERTY_VALUE(0xC00E0018),
    ILLEGAL_CURSOR_ACTION(0xC00E001C),
    /** The message at a cursor has been taken, or has expired. */
    MESSAGE_ALREADY_RECEIVED(0xC00E001D),
    ILLEGAL_FORMAT_NAME(0xC00E001E),
    UNSUPPORTED_FORMAT_NAME_OPERATION(0xC00E0020),
    ACCESS_DENIED(0xC00E0025),
    /** One of the counts in {@link Limits} was reached. */
    INSUFFICIENT_RESOURCES(0xC00E0027),
    MESSAGE_STORAGE_FAILED(0xC00E002A),
    /** Acknowledgments were asked for with no administration queue, or a reply with no response queue. */
    INSUFFICIENT_PROPERTIES(0xC00E003F),
    /** The controllers were lost during a change to the directory, which may yet take effect. MSMQ's {@code DsError}. */
    DIRECTORY_UNDECIDED(0xC00E0043),
    TRANSACTION_USAGE(0xC00E0050),
    /** The coordinator of an external transaction would not take the queue manager into it. */
    TRANSACTION_ENLIST(0xC00E0058),
    QUEUE_DELETED(0xC00E005A),
    LABEL_TOO_LONG(0xC00E005D),
    /** A call that needs another machine now, such as a receive from its queue, could not reach it. */
    REMOTE_MACHINE_NOT_AVAILABLE(0xC00E0069),
    MESSAGE_NOT_FOUND(0xC00E0088),
    /** The queue takes only signed messages. */
    MESSAGE_NOT_AUTHENTICATED(0xC00E009B),

    /** The message with that lookup id is held by a receiver that has not yet committed. */
    MESSAGE_LOCKED_UNDER_TRANSACTION(0xC00E009C),
    MESSAGE_TOO_LARGE(0xE00E0001),
    QUEUE_QUOTA_EXCEEDED(0xE00E0002),
    MACHINE_QUOTA_EXCEEDED(0xE00E0003),
    DISK_FULL(0xE00E0004),
    /** The transaction lost something that it held, usually with its connection. Run it again. */
    TRANSACTION_ABORTED(0xE00E0005),
    /** A body could not be turned into the type asked for, or an object into a body. */
    FORMATTER_FAILED(0xE00E0006),
    /** The other end sent something that is not Lanner's protocol, or another version of it. */
    PROTOCOL_ERROR(0xE00E0007),
    DATA_DIRECTORY_LOCKED(0xE00E0008),
    /** The data directory is missing, cannot be written, or has a newer format. */
    DATA_DIRECTORY_UNUSABLE(0xE00E0009),
    DATA_DAMAGED(0xE00E000A),
    PORT_UNAVAILABLE(0xE00E000B),
    /** A producer's key does not stand at the position that the transaction expected. */
    POSITION_MISMATCH(0xE00E000C),
    /** No prepared transaction, trigger, user, group, token, site or distribution list has that name. */
    NOT_FOUND(0xE00E000D),
    /** The queue has a part in a prepared transaction, which has to end first. */
    QUEUE_IN_DOUBT(0xE00E000E),
    /** A listener that was told to halt has given up on a message. */
    LISTENER_HALTED(0xE00E000F),
    /** Sign-ins under that name, or from that address, have failed too often and have to wait. */
    TOO_MANY_ATTEMPTS(0xE00E0010),
    /** The message cannot be encrypted for its destination, or its queue's {@link Privacy} does not allow it. */
    ENCRYPTION_USAGE(0xE00E0011),
    /** A user, group, token, machine, site or distribution list has that name already. */
    NAME_TAKEN(0xE00E0012),
    /** Only the queue's own machine can do that. The Java client, the command line and HTTP then ask that one. */
    MANAGED_ELSEWHERE(0xE00E0013);

    private final int number;

    ErrorCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    /** The code with this number; {@link #PROTOCOL_ERROR} for one that this version does not know. */
    public static ErrorCode of(int number) {
        for (ErrorCode code : values()) {
            if (code.number == number) {
                return code;
            }
        }
        return PROTOCOL_ERROR;
    }
}
