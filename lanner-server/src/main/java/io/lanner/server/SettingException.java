package io.lanner.server;

import org.jspecify.annotations.Nullable;

/** A setting cannot be used. The message is one line, and says where the setting was made. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean inFlag;

    SettingException(String message, boolean inFlag, @Nullable Throwable cause) {
        super(message, cause);
        this.inFlag = inFlag;
    }

    SettingException(String message, @Nullable Throwable cause) {
        this(message, false, cause);
    }

    /** Whether the mistake is on the command line, and not in a variable or the file. */
    public boolean isInFlag() {
        return inFlag;
    }
}
