package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ConsoleCommandTest {
    @TempDir
    Path temporary;

    @Test
    @DisabledOnOs(OS.WINDOWS) // The stand-in browser is a shell script.
    void theLinkSignsInOnceAndReachesTheBrowserInAFileRatherThanAnArgument() throws Exception {
        Path seen = temporary.resolve("seen");
        Path browser = Tool.standIn(
                temporary.resolve("browser"), "{ echo \"$1\"; cat \"$1\"; rm \"$1\"; } > '" + seen + "'\n");
        try (LocalServer server = new LocalServer(temporary.resolve("data"), Map.of())) {
            String link = new Run(server.data, "console")
                    .variable("BROWSER", browser.toString())
                    .ok()
                    .strip();

            assertThat(link).matches("http://127\\.0\\.0\\.1:\\d+/#link=\\w+");
            eventually(() -> assertThat(seen).content().contains("url=" + link));
            assertThat(Files.readAllLines(seen).get(0)).endsWith(".html");
            String bearer = "Bearer " + link.substring(link.indexOf('=') + 1);
            assertThat(server.gateways
                            .callWith("POST", "/api/session", "", "Authorization", bearer)
                            .statusCode())
                    .isEqualTo(201);
            assertThat(server.gateways
                            .callWith("POST", "/api/session", "", "Authorization", bearer)
                            .statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void itSaysWhatIsMissing() {
        Path data = temporary.resolve("data");
        try (QueueManager embedded = Embedded.open(data)) {
            new Run(data, "console").fails(1, "has no HTTP port");
        }
        new Run(data, "console").fails(1, "no queue manager is running", "lanner serve");
    }
}
