package io.lanner.core;

import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Names the queues that last as long as one client needs them. Anybody may make one, and send to one whose name they
 * know. Not part of the public API.
 */
public final class TemporaryQueue {
    /** Marks them, so that those which a crash has left can be told from a user's. */
    public static final UUID CATEGORY = UUID.fromString("6c616e6e-6572-4d51-8000-74656d706f72");

    private static final String PREFIX = "./private$/temporary-";

    private static final Pattern PATH = Pattern.compile(Pattern.quote(PREFIX) + "[0-9a-f-]{36}");

    private TemporaryQueue() {}

    public static String newPath() {
        return PREFIX + UUID.randomUUID();
    }

    public static boolean is(String path, QueueSettings settings) {
        return settings.category().equals(CATEGORY) && isNamedSo(path);
    }

    public static boolean isNamedSo(String path) {
        return PATH.matcher(path).matches();
    }
}
