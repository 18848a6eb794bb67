package io.lanner.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;

/** One person at the console. It finds things as a screen reader would, and at its end fails if the browser has complained or gone elsewhere. */
final class Tab implements AutoCloseable {
    final Page page;
    final List<String> complaints = new ArrayList<>();
    private final BrowserContext context;
    private final String url;

    Tab(Browser browser, String url) {
        this.url = url;
        context = browser.newContext(new Browser.NewContextOptions().setViewportSize(1360, 900));
        page = context.newPage();
        page.onConsoleMessage(message -> complaints.add(message.type() + ": " + message.text()));
        page.onPageError(complaints::add);
        page.onDialog(dialog -> {
            complaints.add("a script opened: " + dialog.message());
            dialog.dismiss();
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(url) && !request.url().startsWith("blob:" + url)) {
                complaints.add("it asked for " + request.url());
            }
        });
    }

    /** Signed in by a link. */
    static Tab ofOwner(Browser browser, Member member) {
        Tab tab = new Tab(browser, member.url());
        tab.page.navigate(member.link());
        assertThat(tab.region("Health")).isVisible();
        return tab;
    }

    void signIn(String user, String password) {
        page.getByLabel("User").fill(user);
        page.getByLabel("Password or token").fill(password);
        page.keyboard().press("Enter");
    }

    void visit(String place) {
        page.navigate(url + "#/" + place);
    }

    Locator main() {
        return page.getByRole(AriaRole.MAIN);
    }

    Locator tree() {
        return page.getByRole(AriaRole.NAVIGATION, new Page.GetByRoleOptions().setName("Tree"));
    }

    Locator region(String name) {
        return page.getByRole(
                AriaRole.REGION, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator dialog() {
        return page.getByRole(AriaRole.DIALOG).last();
    }

    Locator row(String text) {
        return main().getByRole(AriaRole.ROW).filter(new Locator.FilterOptions().setHasText(text));
    }

    Locator news() {
        return page.locator(".toasts");
    }

    static Locator button(Locator within, String name) {
        return within.getByRole(
                AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    /** By the start of its name. */
    static void press(Locator within, String name) {
        within.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(Pattern.compile("^" + name)))
                .first()
                .click();
    }

    static void follow(Locator within, String name) {
        within.getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(name))
                .first()
                .click();
    }

    Locator field(String label) {
        return dialog().getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }

    /** Fills in the dialog, by labels and texts in turn, and goes ahead. */
    void answer(String verb, String... labelsAndTexts) {
        for (int i = 0; i < labelsAndTexts.length; i += 2) {
            field(labelsAndTexts[i]).fill(labelsAndTexts[i + 1]);
        }
        button(dialog(), verb).click();
    }

    /** The same, and waits until that has worked. */
    void complete(String verb, String... labelsAndTexts) {
        int open = page.locator("dialog").count();
        answer(verb, labelsAndTexts);
        assertThat(page.locator("dialog")).hasCount(Math.max(0, open - 1));
    }

    void search(String where, String text) {
        main().getByLabel("Where to search").selectOption(where);
        main().getByLabel("Search messages").fill(text);
        main().getByLabel("Search messages").press("Enter");
    }

    @Override
    public void close() {
        page.waitForLoadState(); // Playwright tells of events only during a call.
        List<String> heard = List.copyOf(complaints);
        context.close();
        Assertions.assertThat(heard).as("the browser's console").isEmpty();
    }
}
