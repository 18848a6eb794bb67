package io.lanner.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own browser. Without one the tests are skipped, and in CI they fail. */
final class Chromium implements AutoCloseable {
    /** A name that the browser resolves to this machine, as a stranger's DNS could make it do. */
    static final String FOREIGN_HOST = "rebound.example";

    private static final String NEEDS = "needs Chromium on the PATH or named by CHROMIUM (Debian: chromium)";

    final Browser browser;
    private final Playwright playwright;

    Chromium() {
        Optional<Path> program = find();
        assumeTrue(program.isPresent() || Boolean.parseBoolean(System.getenv("CI")), NEEDS);
        assertThat(program).as(NEEDS).isPresent();
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program.orElseThrow())
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--no-proxy-server",
                                "--host-resolver-rules=MAP " + FOREIGN_HOST
                                        + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }

    private static Optional<Path> find() {
        return Optional.ofNullable(System.getenv("CHROMIUM"))
                .map(Path::of)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .flatMap(directory -> Stream.of("chromium", "chromium-browser", "google-chrome")
                                .map(name -> Path.of(directory, name)))
                        .filter(Files::isExecutable)
                        .findFirst());
    }

    @Override
    public void close() {
        playwright.close();
    }
}
