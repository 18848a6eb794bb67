package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The steps that systemd and launchd share. A service runs a copy of the jars that only root can change: the launcher
 * prunes its own builds, and would run Maven at boot. All checks come before a running service is stopped.
 */
abstract class UnixManager implements ServiceManager {
    /** What a directory may hold and still count as new. */
    private static final Set<String> HARMLESS = Set.of("lanner.toml", "lost+found");

    final Computer computer;
    final Programs programs;

    UnixManager(Computer computer, Programs programs) {
        this.computer = computer;
        this.programs = programs;
    }

    abstract Path definitionFile(String name);

    abstract void createAccount(String account) throws IOException;

    /** The words that run a command as that account. */
    abstract List<String> as(String account);

    /** Returns once it has stopped. */
    abstract void stop(String name) throws IOException;

    abstract void enable(String name) throws IOException;

    abstract void start(String name) throws IOException;

    /** Removes the definition of a service that has stopped. */
    abstract void remove(String name) throws IOException;

    static String home(String name) {
        return "/opt/" + name + "-service";
    }

    static List<String> command(Service service) {
        return service.command(home(service.name()) + "/lanner.jar");
    }

    @Override
    public String standardJava() {
        return "/usr/bin/java";
    }

    @Override
    public boolean isInstalled(String name) {
        return Files.exists(definitionFile(name));
    }

    @Override
    public void install(Service service, boolean start) throws IOException {
        String name = service.name();
        String definition = definition(service);
        Path distribution = computer.distribution();
        checkMayChange(name);
        provideAccount(service);
        if (!may(service, "-x", service.java())) {
            throw new Failure(service.account() + " cannot run " + service.java()
                    + "; install a JDK outside the home directories, and name its java with --java");
        }
        provideData(service);

        Path home = computer.locate(home(name));
        Path next = home.resolveSibling(home.getFileName() + ".new");
        delete(next);
        copy(distribution, next);
        if (isInstalled(name)) {
            stop(name);
        }
        delete(home);
        Files.move(next, home);
        permit(Files.writeString(definitionFile(name), definition), "rw-r--r--");
        enable(name);
        if (start) {
            start(name);
        }
    }

    @Override
    public void uninstall(String name) throws IOException {
        checkMayChange(name);
        stop(name);
        remove(name);
        delete(computer.locate(home(name)));
    }

    void checkMayChange(String name) {
        Path directory = definitionFile(name).resolveSibling("");
        if (!Files.isWritable(directory)) {
            throw new Failure("only root may change " + directory + "; run this with sudo");
        }
    }

    private void provideAccount(Service service) throws IOException {
        if (programs.succeeds("id", "-u", service.account())) {
            return;
        }
        if (!service.account().equals(ownAccount(service.name()))) {
            throw new Failure("there is no account " + service.account() + "; make it, or leave out --account");
        }
        createAccount(service.account());
    }

    /** Hands over a new directory only. One with files in it may be anything, such as a home directory. */
    private void provideData(Service service) throws IOException {
        Path data = Path.of(service.data());
        String account = service.account();
        makeParents(data);
        Files.createDirectories(data);
        String owner = Files.getOwner(data).getName();
        if (!owner.equals(account)) {
            List<Path> entries = list(data);
            if (!entries.stream().allMatch(entry -> HARMLESS.contains(String.valueOf(entry.getFileName())))) {
                throw new Failure(data + " has files and belongs to " + owner + "; give it to " + account
                        + " with chown -R, or add --account " + owner);
            }
            permit(data, "rwx------");
            programs.run("chown", "-R", "-P", account, data.toRealPath().toString());
        }
        if (!may(service, "-w", service.data())) {
            throw new Failure(account + " cannot reach " + data + "; choose a directory outside the home directories");
        }
    }

    private boolean may(Service service, String test, String path) throws IOException {
        List<String> command = new ArrayList<>(as(service.account()));
        command.addAll(List.of("test", test, path));
        return programs.succeeds(command.toArray(String[]::new));
    }

    private static void copy(Path distribution, Path target) throws IOException {
        List<Path> files = new ArrayList<>(list(distribution.resolve("lib")));
        files.add(distribution.resolve("lanner.jar"));
        for (Path file : files) {
            Path copy = target.resolve(distribution.relativize(file));
            makeParents(copy);
            permit(Files.copy(file, copy), "rw-r--r--");
        }
    }

    /** So that the account gets through them, whatever root's umask is. */
    private static void makeParents(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent != null && Files.notExists(parent)) {
            makeParents(parent);
            permit(Files.createDirectory(parent), "rwxr-xr-x");
        }
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        }
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> paths = Files.walk(tree)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static void permit(Path path, String permissions) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
}
