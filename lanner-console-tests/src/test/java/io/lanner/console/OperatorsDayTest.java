package io.lanner.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.lanner.console.Firm.eventually;
import static io.lanner.console.Tab.button;
import static io.lanner.console.Tab.follow;
import static io.lanner.console.Tab.press;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import io.lanner.LookupAction;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.AccessList;
import io.lanner.core.MachineInfo;
import io.lanner.core.Rights;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** What an operator does in a day, in that order. Each step is checked in the queue managers as well as on the page. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperatorsDayTest extends AtTheFirm {
    private static final int MILLION = 1_000_000;

    @Test
    @Order(1)
    void findsOneMessageAmongAMillionAndLeavesThemAllAsTheyWere() throws Exception {
        MessageQueue scans = owner.createQueue("scans");
        for (int batch = 0; batch < MILLION; batch += 50_000) {
            int from = batch;
            owner.inTransaction(tx -> IntStream.range(from, from + 50_000)
                    .forEach(n -> scans.send(
                            n == 876_543
                                    ? Message.builder()
                                            .body("{\"total\":12345678901234567890.10,\"note\":\"paid twice\"}")
                                            .label("Scan 876543")
                                            .build()
                                    : ("scan " + n).getBytes(UTF_8),
                            tx)));
        }

        follow(tab.tree(), "scans");
        assertThat(tab.main()).containsText("All 1,000,000");
        press(tab.main(), "Last");
        assertThat(tab.row("scan 999999")).isVisible();
        press(tab.main(), "Previous");
        assertThat(tab.row("scan 999949")).isVisible();
        tab.search("Anywhere", "paid twice");
        assertThat(tab.main()).containsText("Found 1. Looked at 1,000,000 of 1,000,000.");
        press(tab.main(), "Scan 876543");

        assertThat(tab.dialog().getByLabel("Body", new Locator.GetByLabelOptions().setExact(true)))
                .containsText("\"total\": 12345678901234567890.10,");
        Download download = tab.page.waitForDownload(() -> press(tab.dialog(), "Download"));
        assertThat(download.path()).content().endsWith("\"note\":\"paid twice\"}");
        assertThat(scans.info().count()).isEqualTo(MILLION);
        assertThat(scans.peek().deliveryCount()).isEqualTo(1);
    }

    @Test
    @Order(2)
    void cancelsAJobAndThenPurges() {
        MessageQueue archive = owner.createQueue("archive");
        tab.visit("queue?path=./private$/scans");
        press(tab.main(), "Move");
        assertThat(tab.dialog()).containsText("This moves 1,000,000 messages");
        tab.complete("Move", "To", "archive");

        press(tab.page.locator(".corner"), "Cancel Move from scans");

        assertThat(tab.news()).containsText("Cancelled. Moved ");
        long left = owner.queue("scans").info().count();
        assertThat(left).isPositive().isEqualTo(MILLION - archive.info().count());
        press(tab.main(), "Purge");
        assertThat(tab.dialog()).containsText(String.format(Locale.US, "This destroys %,d messages", left));
        tab.complete("Purge");
        assertThat(tab.main()).containsText("No messages");
    }

    @Test
    @Order(3)
    void seesWhyALinkIsStuckAndWatchesItClear() {
        assertThat(tab.region("Health"))
                .containsText(Pattern.compile(
                        "37 messages for factory/private\\$/work-orders cannot leave.*Connection refused"));
        follow(tab.tree(), "Sites and links");
        assertThat(tab.row("Glasgow – Leeds")).containsText("Down");
        assertThat(tab.row("Leeds – London")).containsText("Up");
        follow(tab.tree(), "Outgoing");
        press(tab.row("work-orders"), "Pause");
        assertThat(tab.row("work-orders")).containsText("It is paused");

        firm.factory.start();
        press(tab.row("work-orders"), "Resume");

        eventually(
                () -> assertThat(firm.factory.owner.queue("work-orders").info().count())
                        .isEqualTo(38));
        assertThat(tab.row("work-orders")).containsText("Empty");
    }

    @Test
    @Order(4)
    void createsTheMissingQueueOnASecondMachineAndResendsItsDeadLetters() {
        follow(tab.region("Health"), "15 dead letters");
        Locator group = tab.region("By reason")
                .locator("tr", new Locator.LocatorOptions().setHasText("depot/private$/returns"));
        assertThat(group).containsText("Bad destination queue");

        follow(tab.tree(), "depot");
        follow(tab.main(), "in 1 queue");
        press(tab.main(), "New queue");
        tab.complete("Create", "Name", "returns", "Quota in MiB", "1.5");
        assertThat(tab.page).hasTitle("returns · depot · Lanner");
        MessageQueue returns = firm.depot.owner.queue("returns");
        assertThat(returns.info().quota()).isEqualTo(3 << 19);
        assertThat(owner.exists("returns")).isFalse();

        tab.visit("dead-letters");
        press(group, "Resend");
        assertThat(tab.dialog()).containsText("This sends 12 messages again");
        tab.complete("Resend");

        assertThat(tab.news()).containsText("Resent 12 messages");
        eventually(() -> assertThat(returns.browse().map(Message::label))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 12)
                        .mapToObj(n -> "Return R-" + n)
                        .toList()));
        assertThat(owner.status().deadLetters()).isEqualTo(3);
    }

    @Test
    @Order(5)
    void managesTheSecondMachinesMessagesAndRights() {
        MessageQueue returns = firm.depot.owner.queue("returns");
        tab.visit("queue?on=depot&path=./private$/returns");
        tab.main().getByLabel("Select Return R-2").check();
        tab.main().getByLabel("Select Return R-3").check();
        button(tab.region("Messages"), "Delete").click();
        assertThat(tab.dialog()).containsText("This destroys 2 messages");
        tab.complete("Delete");
        press(tab.main(), "Send a message");
        tab.complete("Send", "Label", "Test", "Body", "hello");
        follow(tab.main(), "Rights");
        press(tab.main(), "Add rights");
        tab.field("Send").check();
        tab.complete("Add", "Who", "machine:factory");

        eventually(() -> assertThat(returns.browse().map(Message::label))
                .hasSize(11)
                .contains("Test")
                .doesNotContain("Return R-2", "Return R-3"));
        assertThat(returns.permissions().list().entries())
                .contains(new AccessList.Entry("machine:factory", Rights.SEND, Rights.NONE));
    }

    @Test
    @Order(6)
    void mendsOnePoisonMessageAndSendsTheOthersBack() {
        MessageQueue orders = owner.queue("orders");
        follow(tab.region("Health"), "3 poison messages");
        press(tab.main(), "Order A-1017");
        press(tab.dialog(), "Edit a copy");
        tab.complete("Send", "Body", tab.field("Body").inputValue().replace("C-729", "C-730"));
        button(tab.dialog(), "Delete").click();
        tab.complete("Delete");
        press(tab.region("By reason"), "Resend those for orders: no price");
        tab.complete("Resend");

        assertThat(tab.main()).containsText("No messages");
        assertThat(orders.browse().map(Message::label).limit(3))
                .containsExactly("Order A-1002", "Order A-1003", "Order A-1004");
        Message mended = orders.peekByLookupId(LookupAction.LAST, 0).orElseThrow();
        assertThat(mended.bodyText()).contains("C-730");
        assertThat(mended.headers()).isEqualTo(Map.of("channel", "web"));
        assertThat(mended.correlationId()).contains("basket-7119");
    }

    @Test
    @Order(7)
    void isRefusedAsAReadOnlyUser() {
        press(tab.page.locator("aside"), "Sign out");
        tab.signIn("auditor", "a wrong guess");
        assertThat(tab.main()).containsText("credential is wrong");
        tab.signIn("auditor", Firm.PASSWORD);
        long before = owner.queue("orders").info().count();

        follow(tab.tree(), "orders");
        assertThat(tab.row("Order A-1002")).isVisible();
        for (List<String> attempt : List.of(
                List.of("Purge", "Purge"),
                List.of("Delete queue", "Delete queue"),
                List.of("Send a message", "Send"))) {
            press(tab.main(), attempt.get(0));
            tab.answer(attempt.get(1));
            assertThat(tab.dialog()).containsText("auditor lacks the right");
            press(tab.dialog(), "Cancel");
        }
        press(tab.main(), "Move");
        tab.answer("Move", "To", "orders;hidden");
        assertThat(tab.dialog()).containsText("auditor lacks the right receive");
        for (String place :
                List.of("dead-letters", "triggers", "users?tab=groups", "queue?path=./invoices", "outgoing?on=depot")) {
            tab.visit(place);
            assertThat(tab.main()).containsText("You lack the right to see this");
        }

        assertThat(owner.queue("orders").info().count()).isEqualTo(before);
        owner.users().setDisabled("auditor", true);
        tab.visit("queues");
        assertThat(tab.main()).containsText("Password or token");
    }

    @Test
    @Order(8)
    void setsUpUsersTriggersListsSitesAndAMachine() {
        tab.visit("users");
        press(tab.main(), "New user");
        tab.complete("Create", "Name", "till-9");
        follow(tab.main(), "Groups");
        press(tab.row("creators"), "Add a member");
        tab.complete("Add", "Member", "till-9");
        follow(tab.main(), "Tokens");
        press(tab.main(), "New token");
        tab.answer(
                "Create",
                "Name",
                "till-9-a",
                "It acts as the user",
                "till-9",
                "Only for these queues",
                "orders = send");
        assertThat(tab.page.getByLabel("The token").last()).hasValue(Pattern.compile("lnr_\\w+"));

        tab.visit("triggers");
        press(tab.main(), "Add a rule");
        tab.complete("Add", "Conditions", "priority >= 6", "Webhook or program", "/opt/shop/page\n--loudly");
        press(tab.main(), "Remove rule 1");
        tab.complete("Remove");
        press(tab.main(), "Edit tell-accounts");
        tab.complete("Save", "Retries", "2");

        tab.visit("lists");
        press(tab.main(), "Add a member");
        tab.complete("Add", "Member", "orders");
        tab.visit("sites");
        press(tab.main(), "New site");
        tab.complete("Create", "Name", "Cork");
        assertThat(tab.row("Cork")).isVisible();
        press(tab.main(), "Link two sites");
        tab.complete("Link", "Cost", "3");

        tab.visit("enterprise");
        press(tab.main(), "Invite a machine");
        tab.answer("Invite");
        String command = tab.page.locator("textarea[readonly]").inputValue();
        try (Member kiosk = new Member(firm.office.data.getParent(), "kiosk")) {
            kiosk.owner.machines().join(command.substring("lanner join ".length()));
        }
        tab.visit("transactions");
        press(tab.main(), "Commit");
        assertThat(tab.dialog()).containsText("This sends 1 message");
        tab.complete("Commit");

        assertThat(owner.groups().list().get("creators")).contains("till-9");
        assertThat(owner.tokens().list().get(0).scope()).isEqualTo(Map.of("./private$/orders", Rights.SEND));
        Trigger trigger = owner.triggers().list().get(0).trigger();
        assertThat(trigger.retries()).isEqualTo(2);
        assertThat(trigger.rules())
                .extracting(Rule::action)
                .containsExactly(new Action.Run(List.of("/opt/shop/page", "--loudly")));
        assertThat(owner.directory().lists().list().get(0).members()).hasSize(3);
        assertThat(owner.directory().sites().list().get(0).links()).isEqualTo(Map.of("Dublin", 3));
        assertThat(owner.machines().list()).extracting(MachineInfo::name).contains("kiosk");
        assertThat(owner.queue("refunds").peek().bodyText()).isEqualTo("19.99");
    }

    @Test
    @Order(9)
    void getsAroundByKeyboard() {
        tab.tree().getByTitle("Queues").focus();
        Stream.of("ArrowDown", "Enter").forEach(tab.page.keyboard()::press);
        assertThat(tab.row("Invoice as XML")).isVisible();
        tab.page.keyboard().press("/");
        tab.page.keyboard().type("signature\n");
        assertThat(tab.main()).containsText("Found 1.");
        button(tab.main(), "Scanned signature").press("Enter");
        assertThat(tab.dialog()).containsText("89 50 4e 47");
        tab.page.keyboard().press("Escape");

        assertThat(button(tab.main(), "Scanned signature")).isFocused();
    }
}
