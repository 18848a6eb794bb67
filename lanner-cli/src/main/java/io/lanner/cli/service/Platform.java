package io.lanner.cli.service;

/** What runs an operating system's services. */
public enum Platform {
    SYSTEMD,
    LAUNCHD,
    WINDOWS;

    static Platform current() {
        String system = System.getProperty("os.name");
        return system.startsWith("Windows") ? WINDOWS : system.startsWith("Mac") ? LAUNCHD : SYSTEMD;
    }
}
