package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Windows's service control manager. A JVM cannot answer it, so the definition is a PowerShell script that compiles a
 * small host, {@code ServiceHost.cs}, with the compiler that Windows comes with.
 */
final class WindowsServices implements ServiceManager {
    private final Computer computer;
    private final Programs programs;

    WindowsServices(Computer computer, Programs programs) {
        this.computer = computer;
        this.programs = programs;
    }

    @Override
    public String standardData(String name) {
        return System.getenv().getOrDefault("ProgramData", "C:\\ProgramData") + "\\" + name;
    }

    @Override
    public String standardJava() {
        return "java.exe";
    }

    /** A virtual account, which has no password and exists as long as the service does. */
    @Override
    public String ownAccount(String name) {
        return "NT SERVICE\\" + name;
    }

    @Override
    public String definition(Service service) {
        if (!service.account().equals(ownAccount(service.name()))) {
            throw Failure.usage(
                    "on Windows the service runs as " + ownAccount(service.name()) + "; leave out --account");
        }
        return script(
                service.name(),
                "install.ps1",
                Map.of(
                        "data", quoted(service.data()),
                        "java", quoted(service.java()),
                        "javaOptions",
                                service.jvm().stream()
                                        .skip(1)
                                        .map(WindowsServices::quoted)
                                        .collect(Collectors.joining(", ")),
                        "restartMs", Service.RESTART_SECONDS * 1000,
                        "stopSeconds", service.stopSeconds(),
                        "host", Template.fill(WindowsServices.class, "ServiceHost.cs", Map.of())));
    }

    private static String script(String name, String steps, Map<String, ?> values) {
        return Template.fill(
                WindowsServices.class,
                "common.ps1",
                Map.of("name", quoted(name), "steps", Template.fill(WindowsServices.class, steps, values)));
    }

    /** In ASCII, since PowerShell takes curly quotes for quotes, and guesses a file's encoding. */
    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.chars()
                .forEach(c ->
                        quoted.append(c == '\'' ? "''" : c > '~' ? "' + [char] " + c + " + '" : Character.toString(c)));
        return "(" + quoted + "')";
    }

    @Override
    public boolean isInstalled(String name) throws IOException {
        return programs.succeeds("sc.exe", "query", name);
    }

    @Override
    public void install(Service service, boolean start) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-From", computer.distribution().toString()));
        if (!start) {
            arguments.add("-NoStart");
        }
        run(definition(service), arguments);
    }

    @Override
    public void uninstall(String name) throws IOException {
        run(script(name, "uninstall.ps1", Map.of()), List.of());
    }

    private void run(String script, List<String> arguments) throws IOException {
        Path file = Files.createTempFile("lanner-service", ".ps1");
        try {
            List<String> command = new ArrayList<>(
                    List.of("powershell.exe", "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"));
            command.add(Files.writeString(file, script).toString());
            command.addAll(arguments);
            programs.run(command.toArray(String[]::new));
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public String statusCommand(String name) {
        return "sc.exe query " + name;
    }
}
