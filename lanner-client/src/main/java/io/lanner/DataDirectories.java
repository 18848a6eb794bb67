package io.lanner;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a queue manager lives when no directory is named. */
public final class DataDirectories {
    private DataDirectories() {}

    /** {@code LANNER_DATA}, or else this platform's place for a user's application data. */
    public static Path standard() {
        Path named = fromVariable("LANNER_DATA");
        if (named != null) {
            return named;
        }
        Path home = Path.of(System.getProperty("user.home"));
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/Lanner");
        }
        boolean windows = system.startsWith("Windows");
        Path base = fromVariable(windows ? "LOCALAPPDATA" : "XDG_DATA_HOME");
        if (base == null) {
            base = home.resolve(windows ? "AppData/Local" : ".local/share");
        }
        return base.resolve(windows ? "Lanner" : "lanner");
    }

    private static @Nullable Path fromVariable(String name) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? null : Path.of(value);
    }
}
