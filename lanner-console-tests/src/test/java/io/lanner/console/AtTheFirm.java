package io.lanner.console;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.lanner.QueueManager;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one browser and one {@link Firm}, and each test a tab of the owner's. */
abstract class AtTheFirm {
    static Chromium chromium;
    static Firm firm;
    static QueueManager owner;
    Tab tab;

    @BeforeAll
    static void open(@TempDir Path directory) throws Exception {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        chromium = new Chromium();
        firm = new Firm(directory);
        owner = firm.office.owner;
    }

    @AfterAll
    static void shut() {
        try (Chromium browser = chromium;
                Firm machines = firm) {
            chromium = null;
            firm = null;
        }
    }

    @BeforeEach
    void signIn() {
        tab = Tab.ofOwner(chromium.browser, firm.office);
    }

    @AfterEach
    void leave() {
        tab.close();
    }
}
