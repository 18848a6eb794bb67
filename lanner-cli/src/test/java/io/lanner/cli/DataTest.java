package io.lanner.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataTest {
    private Path data;
    private Path copy;

    @BeforeEach
    void fill(@TempDir Path root) {
        data = root.resolve("data");
        copy = root.resolve("copy");
        new Run(data, "queue", "create", "orders").ok();
        for (String body : List.of("first order", "second order", "third order")) {
            new Run(data, "send", "orders", body).ok();
        }
    }

    @Test
    void aWholeDirectoryChecksClean() {
        assertThat(new Run(data, "data", "check").ok()).contains("no damage found");
        assertThat(new Run(data, "data", "check", "--json").ok()).contains("\"whole\":3,\"lost\":0");
    }

    @Test
    void damageIsNamedAndSalvageKeepsTheRest() throws IOException {
        Path log = spoil("second order");

        Run.Result check = new Run(data, "data", "check", "--json").result();
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains(log.getFileName().toString(), "\"whole\":2,\"lost\":1");

        assertThat(new Run(data, "data", "salvage", copy.toString()).ok()).contains("lanner serve --data");
        assertThat(new Run(copy, "receive", "orders", "--all").ok()).isEqualTo("first order\nthird order\n");
    }

    private Path spoil(String body) throws IOException {
        try (Stream<Path> files = Files.list(data.resolve("store"))) {
            Path log = files.filter(file -> file.getFileName().toString().startsWith("log-"))
                    .findFirst()
                    .orElseThrow();
            Files.writeString(
                    log, Files.readString(log, ISO_8859_1).replace(body, "x".repeat(body.length())), ISO_8859_1);
            return log;
        }
    }
}
