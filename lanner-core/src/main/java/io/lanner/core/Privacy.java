package io.lanner.core;

/** Which messages a queue takes. This is MSMQ's {@code EncryptionRequired}. */
public enum Privacy {
    /** Only those that were not encrypted. */
    NONE,
    OPTIONAL,
    /** Only those that were. */
    BODY
}
