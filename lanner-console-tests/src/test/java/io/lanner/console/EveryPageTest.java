package io.lanner.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.lanner.console.Tab.press;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.lanner.MessageQueue;
import io.lanner.core.MessageId;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** Opens every page and the main dialogs. With {@code -Dscreens=DIR} it also saves a picture of each: light, dark and narrow. */
class EveryPageTest extends AtTheFirm {
    private static final String SCREENS = System.getProperty("screens", "");
    private static final String ORDERS = "queue?path=./private$/orders";

    /** Names the controls that have no label, and says if the page is wider than the screen. */
    private static final String FAULTS = """
            () => [
              ...[...document.querySelectorAll('a, button, input, select, textarea, progress')]
                .filter(each => !each.textContent.trim() || each.matches('select, textarea'))
                .filter(each => !each.ariaLabel && !each.labels?.length)
                .map(each => each.outerHTML),
              ...(document.documentElement.scrollWidth > innerWidth ? ['too wide: ' + document.documentElement.scrollWidth] : []),
              ...[...document.querySelectorAll('.table')].filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText),
              ...(/undefined|NaN|\\[object/.test(document.body.innerText) ? [document.body.innerText] : []),
            ]""";

    @Test
    void eachPageShowsItsContentWithLabelledControlsAndFitsANarrowScreen() throws Exception {
        if (!SCREENS.isEmpty()) {
            makeTraffic();
        }
        look("overview", "overview", "cannot leave");
        look("enterprise", "enterprise", "Unreachable");
        look("sites", "sites", "Routed by depot");
        look("lists", "lists", "price-changes");
        look("queues", "queues", "From the web shop");
        look("messages", ORDERS, "Order A-1002");
        look("search", ORDERS + "&q=C-74", "Found ");
        look("no-match", ORDERS + "&q=nothing+like+it", "No message matches");
        look("poison", ORDERS + ";poison", "By reason");
        look("activity", ORDERS + "&tab=activity", "Format name");
        look("rights", ORDERS + "&tab=rights", "auditor");
        look("outgoing", "outgoing", "Stuck");
        look("waiting", "waiting?path=factory/private$/work-orders", "Work order 37");
        look("dead-letters", "dead-letters", "By reason");
        look("triggers", "triggers", "tell-accounts");
        look("connectors", "connectors", "refund-mail");
        look("transactions", "transactions", "Roll back");
        look("users", "users", "web-shop");
        look("groups", "users?tab=groups", "monitors");
        look("tokens", "users?tab=tokens", "web-shop-1");
        look("no-jobs", "jobs", "No jobs");
        look("other-machine", "overview?on=depot", "Deepest queues");
        look("unreachable", "queues?on=factory", "That machine cannot be reached");
        look("no-queue", "queue?path=./private$/gone", "Not found");
        look("no-page", "elsewhere", "no page at this address");
    }

    @Test
    void soDoesEachKindOfDialog() {
        open("viewer", ORDERS, "Order A-1002", "basket-7014");
        open("viewer-xml", "queue?path=./invoices", "Invoice as XML", "<Number>A-1</Number>");
        open("viewer-dotnet", "queue?path=./invoices", "Invoice as .NET binary", "\"A-2\"");
        open("viewer-hex", "queue?path=./invoices", "Scanned signature", "89 50 4e 47");
        open("compose", ORDERS, "Send a message", "Correlation id");
        open("new-queue", "queues", "New queue", "Transactional");
        open("delete", ORDERS, "Delete queue", "139 messages");
        open("new-trigger", "triggers", "New trigger", "Webhook or program");
        open("new-connector", "connectors", "New bridge", "Its connection factory");
        open("route", "enterprise", "Route to depot", "It costs 5");
        tab.visit("queue?path=./invoices");
        press(tab.main(), "Copy");
        tab.complete("Copy", "To", "./invoices");
        look("jobs", "jobs", "Copy from ./invoices");
        press(tab.page.locator("aside"), "Sign out");
        assertThat(tab.main()).containsText("Password or token");
        check("sign-in");
    }

    /** For the charts. */
    private void makeTraffic() throws Exception {
        MessageQueue scans = owner.createQueue("till-scans");
        for (int step = 0; step < 160; step++) {
            for (int n = 0; n < 300 + 180 * Math.sin(step / 13.0); n++) {
                CompletableFuture<MessageId> unused = scans.sendAsync(new byte[900]);
            }
            scans.receiveBatch(step < 90 ? 240 : 350, Duration.ZERO);
            tab.page.waitForTimeout(200);
        }
    }

    private void look(String name, String place, String expected) {
        tab.visit(place);
        assertThat(tab.main()).containsText(expected);
        assertThat(tab.main().locator(".loading")).hasCount(0);
        check(name);
    }

    private void open(String name, String place, String button, String expected) {
        tab.visit(place);
        press(tab.main(), button);
        assertThat(tab.dialog()).containsText(expected);
        check(name);
        tab.page.keyboard().press("Escape");
        assertThat(tab.page.locator("dialog")).hasCount(0);
    }

    private void check(String name) {
        if (!SCREENS.isEmpty()) {
            save(name + "-light");
            tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            save(name + "-dark");
            tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        }
        tab.page.setViewportSize(390, 844);
        Assertions.assertThat((List<?>) tab.page.evaluate(FAULTS)).as(name).isEmpty();
        if (!SCREENS.isEmpty()) {
            save(name + "-narrow");
        }
        tab.page.setViewportSize(1360, 900);
    }

    private void save(String name) {
        tab.page.waitForTimeout(120); // A chart is drawn a frame or two after a change of size or colour.
        tab.page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(SCREENS, name + ".png")));
    }
}
