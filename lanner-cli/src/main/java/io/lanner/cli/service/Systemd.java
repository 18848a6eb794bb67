package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Linux's service manager. */
final class Systemd extends UnixManager {
    Systemd(Computer computer, Programs programs) {
        super(computer, programs);
    }

    @Override
    public String standardData(String name) {
        return "/var/lib/" + name;
    }

    @Override
    public String ownAccount(String name) {
        return name;
    }

    @Override
    public String definition(Service service) {
        if (service.java().matches(".*[\"'\\\\].*")) {
            throw new Failure("systemd runs no program with a quote or a backslash in its path, as " + service.java()
                    + " has; make a link to it, and name that with --java");
        }
        // Variables are replaced in the arguments, and not in the program's path.
        String arguments = command(service).stream()
                .skip(1)
                .map(word -> quoted(word.replace("$", "$$")))
                .collect(Collectors.joining(" "));
        return Template.fill(
                Systemd.class,
                "systemd.service",
                Map.of(
                        "name", service.name(),
                        "data", quoted(service.data()),
                        "account", service.account(),
                        "command", quoted(service.java()) + " " + arguments,
                        "restartSeconds", Service.RESTART_SECONDS,
                        "stopSeconds", service.stopSeconds()));
    }

    private static String quoted(String word) {
        return word.matches("[\\w/.:=+-]+")
                ? word
                : '"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
    }

    @Override
    Path definitionFile(String name) {
        return computer.locate("/etc/systemd/system/" + unit(name));
    }

    private static String unit(String name) {
        return name + ".service";
    }

    /** The test that sd_booted(3) makes. */
    @Override
    void checkMayChange(String name) {
        if (!Files.isDirectory(computer.locate("/run/systemd/system"))) {
            throw new Failure("systemd is not running here; have your own supervisor run the command that"
                    + " 'lanner service print' shows");
        }
        super.checkMayChange(name);
    }

    @Override
    void createAccount(String account) throws IOException {
        programs.run(
                "useradd", "--system", "--user-group", "-M", "-d", "/nonexistent", "-s", "/usr/sbin/nologin", account);
    }

    @Override
    List<String> as(String account) {
        return List.of("runuser", "-u", account, "--");
    }

    @Override
    void stop(String name) throws IOException {
        programs.run("systemctl", "stop", unit(name));
    }

    @Override
    void enable(String name) throws IOException {
        programs.run("systemctl", "daemon-reload");
        programs.run("systemctl", "enable", unit(name));
    }

    @Override
    void start(String name) throws IOException {
        programs.run("systemctl", "start", unit(name));
    }

    @Override
    void remove(String name) throws IOException {
        programs.run("systemctl", "disable", unit(name));
        Files.delete(definitionFile(name));
        programs.run("systemctl", "daemon-reload");
    }

    @Override
    public String statusCommand(String name) {
        return "systemctl status " + name;
    }
}
