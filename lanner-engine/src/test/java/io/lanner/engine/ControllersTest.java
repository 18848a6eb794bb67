package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteInfo;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllersTest {
    private final Fleet fleet = new Fleet(1);
    private final Site one = fleet.add("one").start();
    private final Site two = fleet.add("two").start().join(one);
    private final Site three = fleet.add("three").start().join(one);
    private final Site till = fleet.add("till").start().join(one).create("q", QueueOptions.defaults());

    private void haveThree() {
        one.amend(new Amendment.SetController("two", true)).amend(new Amendment.SetController("three", true));
        fleet.agree();
        fleet.runFor(Duration.ofSeconds(2));
    }

    private static List<String> sitesOf(Site site) {
        return site.expect(DirectoryReply.Sites.class, new DirectoryRequest.ListSites("")).sites().stream()
                .map(SiteInfo::name)
                .toList();
    }

    private static List<Bytes> backupOf(Site controller) {
        DirectoryReply.Page page = controller.expect(DirectoryReply.Page.class, new DirectoryRequest.Backup(0));
        assertThat(page.last()).isTrue();
        return List.of(page.page());
    }

    @Test
    void anyOfThreeInvitesAndOneCanBeLostAndReplaced() {
        haveThree();
        one.machine.kill();

        Site late = fleet.add("late").start().join(three);
        two.amend(new Amendment.SetController("one", false)).amend(new Amendment.SetController("late", true));
        fleet.poll(() -> late.call(new DirectoryRequest.Backup(0)) instanceof DirectoryReply.Page, () -> "the key");
        one.start();
        fleet.agree();

        assertThat(till.directory().controllers()).containsExactly("two", "three", "late");
        assertThat(one.refusal(new DirectoryRequest.Recover()).message())
                .contains("does not have the enterprise's key");
    }

    @Test
    void withoutAMajorityAChangeFailsAndChangesNothingAndMessagesFlow() {
        haveThree();
        two.machine.kill();
        three.machine.kill();
        fleet.runFor(Duration.ofMinutes(1));

        Reply.Failed refusal = one.refusal(new Amendment.SetSite("x", true));
        assertThat(refusal.code()).isEqualTo(ErrorCode.DIRECTORY_NOT_AVAILABLE);
        assertThat(refusal.message()).contains("not changed", "cannot reach two, three", "no majority");
        Site late = fleet.add("late").start();
        String token = one.invite();
        assertThat(late.refusal(new EnterpriseRequest.Join(token, "")).message())
                .contains("no majority");
        List<Integer> sent = one.send("till/private$/q", 2, 20);
        one.flush();
        assertThat(till.drain("q")).isEqualTo(sent);

        two.start();
        late.expect(Reply.Text.class, new EnterpriseRequest.Join(token, ""));
        assertThat(sitesOf(late)).isEmpty();
    }

    @Test
    void aMachineThatIsDownIsNotMadeAController() {
        two.machine.kill();

        assertThat(one.refusal(new Amendment.SetController("two", true)).message())
                .contains("two cannot be reached");
        one.run(new Amendment.SetSite("x", true));
    }

    @Test
    void theLastOfThreeRecoversAndThoseThatComeBackFollowIt() {
        haveThree();
        one.amend(new Amendment.SetSite("kept", true));
        fleet.agree();
        three.machine.kill();
        one.amend(new Amendment.SetSite("undone", true)).amend(new Amendment.RemoveMachine("till"));
        Site late = fleet.add("late")
                .start()
                .create("./inbox", QueueOptions.defaults())
                .join(one);
        till.machine.kill();
        fleet.agree();
        one.machine.kill();
        two.machine.kill();

        three.start().run(new DirectoryRequest.Recover()).run(new Amendment.SetSite("new", true));
        fleet.runFor(Duration.ofMinutes(2));
        one.start();
        two.start();
        fleet.runFor(Duration.ofMinutes(1));
        fleet.agree();

        assertThat(List.of(one, two, three, late)).allSatisfy(site -> {
            assertThat(site.directory().controllers()).containsExactly("three");
            assertThat(sitesOf(site)).containsExactly("kept", "new");
            assertThat(site.view("till").removed()).isTrue();
            assertThat(site.find(QueueCriteria.any())).containsExactly("late/inbox");
        });
    }

    @Test
    void aBackupMakesANewMachineTheControllerAndADamagedOneDoesNot() {
        one.run(new Amendment.SetSite("kept", true));
        Bytes page = backupOf(one).get(0);
        one.machine.kill();
        Site fresh = fleet.add("fresh").start();

        for (int at = 0; at < page.length(); at += 7) {
            byte[] damaged = page.toArray();
            damaged[at] ^= 4;
            assertThat(fresh.refusal(new DirectoryRequest.Restore(Bytes.of(damaged)))
                            .message())
                    .contains("damaged");
        }
        fresh.run(new DirectoryRequest.Restore(page))
                .run(new DirectoryRequest.Recover())
                .run(new Amendment.RemoveMachine("one"));
        fleet.agree();

        assertThat(till.directory().controllers()).containsExactly("fresh");
        assertThat(sitesOf(till)).containsExactly("kept");
        List<Integer> sent = fleet.add("late").start().join(fresh).send("till/private$/q", 1, 20);
        fleet.poll(() -> till.info("q").count() == 1, () -> "the message");
        assertThat(till.drain("q")).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource({"0, 300", "-400, 300", "1, 300", "-400, 40"})
    void anOnlyControllerThatIsRestoredFromItsDiskAgreesWithItsMembersAgain(int clockDays, int lostChanges) {
        fleet.agree();
        Map<String, ByteBuffer> backup = one.backup();
        Site late = fleet.add("late").start().join(one);
        IntStream.range(0, lostChanges).forEach(i -> one.run(new Amendment.SetList("l" + i, true)));
        till.create("./inbox", QueueOptions.defaults());
        fleet.agree();

        one.restore(backup);
        one.machine.scheduler.shiftWallClock(Duration.ofDays(clockDays));
        fleet.setCutOff(one, true);
        one.start().run(new Amendment.SetSite("new", true));
        fleet.setCutOff(one, false);
        fleet.runFor(Duration.ofMinutes(2));
        fleet.agree();

        assertThat(fleet.sites).allSatisfy(site -> {
            assertThat(sitesOf(site)).containsExactly("new");
            assertThat(site.expect(DirectoryReply.Lists.class, new DirectoryRequest.ListLists(""))
                            .lists())
                    .isEmpty();
            assertThat(site.find(QueueCriteria.any())).containsExactly("till/inbox");
            assertThat(site.view(late.name()).removed()).isFalse();
        });
    }
}
