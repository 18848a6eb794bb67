package io.lanner.cli.console;

import io.lanner.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens a link in the user's browser, if there is a desktop. */
final class Browser {
    private Browser() {}

    /** Other users can read a program's arguments, so the link goes through a page that only this user can. */
    static void open(String link, Shell shell) throws IOException {
        List<String> command = new ArrayList<>(opener(shell));
        if (command.isEmpty()) {
            return;
        }
        Path page = Files.createTempFile("lanner-console-", ".html");
        Files.writeString(
                page,
                "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=" + link
                        + "\"><title>Lanner</title><a href=\"" + link + "\">Open the console</a>\n");
        command.add(page.toString());
        try {
            new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
        } catch (IOException e) {
            Files.delete(page);
            shell.complain("cannot run " + command.get(0) + "; open the link yourself");
        }
    }

    private static List<String> opener(Shell shell) {
        String system = System.getProperty("os.name");
        Optional<String> chosen = shell.variable("BROWSER");
        if (chosen.isPresent()) {
            return List.of(chosen.get());
        } else if (shell.variable("SSH_CONNECTION").isPresent()) {
            return List.of();
        } else if (system.startsWith("Windows")) {
            return List.of("explorer.exe");
        } else if (system.startsWith("Mac")) {
            return List.of("open");
        }
        return shell.variable("DISPLAY")
                        .or(() -> shell.variable("WAYLAND_DISPLAY"))
                        .isPresent()
                ? List.of("xdg-open")
                : List.of();
    }
}
