package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** macOS's service manager. */
final class Launchd extends UnixManager {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** Below those of people, which start at 501. */
    private static final int FIRST_ID = 450;

    private static final int LAST_ID = 499;

    Launchd(Computer computer, Programs programs) {
        super(computer, programs);
    }

    @Override
    public String standardData(String name) {
        return "/Library/Application Support/" + name;
    }

    @Override
    public String ownAccount(String name) {
        return "_" + name;
    }

    @Override
    public String definition(Service service) {
        return Template.fill(
                Launchd.class,
                "launchd.plist",
                Map.of(
                        "label", string(label(service.name())),
                        "account", string(service.account()),
                        "command",
                                command(service).stream().map(Launchd::string).collect(Collectors.joining("\n    ")),
                        "output", string(service.data() + "/service.log"),
                        "restartSeconds", Service.RESTART_SECONDS,
                        "stopSeconds", service.stopSeconds()));
    }

    private static String string(String text) {
        return "<string>" + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</string>";
    }

    private static String label(String name) {
        return "io." + name;
    }

    private static String target(String name) {
        return "system/" + label(name);
    }

    @Override
    Path definitionFile(String name) {
        return computer.locate("/Library/LaunchDaemons/" + label(name) + ".plist");
    }

    /** The user comes last, and its id last of all, so that an attempt that was cut short is made again. */
    @Override
    void createAccount(String account) throws IOException {
        List<String> taken = List.of((programs.run("dscl", ".", "-list", "/Users", "UniqueID")
                        + programs.run("dscl", ".", "-list", "/Groups", "PrimaryGroupID"))
                .split("\\s+"));
        String id = IntStream.rangeClosed(FIRST_ID, LAST_ID)
                .mapToObj(Integer::toString)
                .filter(each -> !taken.contains(each))
                .findFirst()
                .orElseThrow(() -> new Failure("no id is free for a new account; name one with --account"));
        String user = "/Users/" + account;
        programs.run("dscl", ".", "-create", "/Groups/" + account, "PrimaryGroupID", id);
        programs.run("dscl", ".", "-create", user, "UserShell", "/usr/bin/false");
        programs.run("dscl", ".", "-create", user, "NFSHomeDirectory", "/var/empty");
        programs.run("dscl", ".", "-create", user, "PrimaryGroupID", id);
        programs.run("dscl", ".", "-create", user, "UniqueID", id);
    }

    @Override
    List<String> as(String account) {
        return List.of("sudo", "-u", account, "--");
    }

    /** Whatever {@code bootout} says, the job has stopped only once launchd no longer knows it. */
    @Override
    void stop(String name) throws IOException {
        programs.succeeds("launchctl", "bootout", target(name));
        long startNs = System.nanoTime();
        while (programs.succeeds("launchctl", "print", target(name))) {
            if (System.nanoTime() - startNs > PATIENCE.toNanos()) {
                throw new Failure(label(name) + " has not stopped yet; see its log, and run this again");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    @Override
    void enable(String name) throws IOException {
        programs.run("launchctl", "enable", target(name));
    }

    @Override
    void start(String name) throws IOException {
        programs.run("launchctl", "bootstrap", "system", definitionFile(name).toString());
    }

    @Override
    void remove(String name) throws IOException {
        Files.delete(definitionFile(name));
    }

    @Override
    public String statusCommand(String name) {
        return "launchctl print " + target(name);
    }
}
