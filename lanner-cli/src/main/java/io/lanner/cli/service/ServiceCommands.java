package io.lanner.cli.service;

import io.lanner.cli.syntax.Entry;
import java.util.List;
import java.util.function.Supplier;

/** {@code lanner service}. */
public final class ServiceCommands {
    private ServiceCommands() {}

    public static Entry all() {
        return on(Computer::current);
    }

    public static Entry on(Supplier<Computer> computer) {
        return new Entry.Group(
                "service",
                "Have the system run a queue manager from boot on.",
                "",
                List.of(
                        new Entry.Single(
                                "install", "Install or upgrade the service.", () -> new InstallCommand(computer.get())),
                        new Entry.Single(
                                "print",
                                "Print its definition, and change nothing.",
                                () -> new PrintCommand(computer.get())),
                        new Entry.Single(
                                "uninstall", "Stop and remove it.", () -> new UninstallCommand(computer.get()))));
    }
}
