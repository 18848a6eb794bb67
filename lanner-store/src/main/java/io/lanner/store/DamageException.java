package io.lanner.store;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;

/** Bytes that were once durable are wrong or missing. */
public final class DamageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String file;

    DamageException(Disk disk, String file, String what) {
        super(disk.describe(file) + " is damaged: " + what);
        this.file = file;
    }

    String file() {
        return file;
    }

    /** As a user is told of it. */
    public MessageQueueException toError() {
        return new MessageQueueException(
                ErrorCode.DATA_DAMAGED,
                getMessage() + "; recover all that is whole with: lanner data salvage NEW_DIRECTORY",
                this);
    }
}
