package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.UserInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.state.Increment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DirectoryTest {
    private static final QueueCriteria ANY = QueueCriteria.any();
    private static final UUID CATEGORY = new UUID(1, 2);

    private final Fleet fleet = new Fleet(1);
    private final Site hub = fleet.add("hub").start();
    private final Site a = fleet.add("a").start().join(hub);
    private final Site b = fleet.add("b").start().join(hub);

    private static QueueOptions labelled(String label) {
        return QueueOptions.defaults().withLabel(label);
    }

    private static Request sending(String path) {
        return Samples.commit(List.of(Samples.send(path, 0, 3, false, 1)));
    }

    @Test
    void aQueueThatWasCreatedOfflineIsPublishedLaterAndFoundByEachCriterion() {
        a.create("./early", labelled("Orders")).create("private", labelled("Orders"));
        fleet.runFor(Duration.ofSeconds(1));
        Instant between = Instant.ofEpochMilli(a.machine.scheduler.wallMs());
        fleet.setCutOff(b, true);
        fleet.runFor(Duration.ofSeconds(1));
        b.create("./late", labelled("Orders").withCategory(CATEGORY)).restart();

        assertThat(b.find(ANY)).containsExactly("a/early", "b/late");
        assertThat(b.directory().unpublished()).isEqualTo(1);
        assertThat(a.find(ANY)).containsExactly("a/early");

        fleet.setCutOff(b, false);
        fleet.agree();
        assertThat(hub.find(ANY.withLabel("Orders"))).containsExactly("a/early", "b/late");
        assertThat(hub.find(ANY.withLabel("orders"))).isEmpty();
        assertThat(hub.find(ANY.withCategory(CATEGORY))).containsExactly("b/late");
        assertThat(hub.find(ANY.withMachine("A"))).containsExactly("a/early");
        assertThat(hub.find(ANY.createdAfter(between))).containsExactly("b/late");
        assertThat(hub.find(ANY.createdBefore(between))).containsExactly("a/early");

        a.run(new Request.UpdateQueue("./early", labelled("Old")));
        b.run(new Request.DeleteQueue("./late"));
        fleet.agree();
        assertThat(hub.find(ANY.modifiedAfter(between))).containsExactly("a/early");
        assertThat(hub.find(ANY.modifiedBefore(between))).isEmpty();
    }

    @Test
    void everyFormOfAddressLeadsToItsQueueWithNoControllerInReach() {
        b.create("./orders", labelled("Orders")).create("picks", QueueOptions.defaults());
        fleet.agree();
        hub.machine.kill();
        a.restart();

        List<Integer> sent = new ArrayList<>();
        for (String path : List.of("B\\Orders", b.info("./orders").formatName(), "Label:Orders")) {
            sent.addAll(a.send(path, 2, 20));
        }
        List<Integer> picks = a.send(b.info("picks").formatName(), 2, 20);
        List<Integer> lost = b.send("a/private$/missing", 1, 20);
        a.flush();
        b.flush();

        assertThat(a.outgoing()).hasSize(2);
        assertThat(a.drain("Label:Orders")).isEqualTo(sent);
        assertThat(a.drain(b.info("picks").formatName())).isEqualTo(picks);
        assertThat(a.drain("FormatName:MACHINE=" + b.status().id() + ";DEADLETTER"))
                .isEqualTo(lost);
    }

    @Test
    void anAmbiguousLabelIsRefusedWithTheCandidates() {
        a.create("./one", labelled("Twin"));
        b.create("./other", labelled("Twin"));
        fleet.agree();

        assertThat(a.refusal(sending("Label:Twin")).message()).contains("several queues", "a/one, b/other");
        assertThat(a.refusal(sending("Label:Nobody")).code()).isEqualTo(ErrorCode.QUEUE_NOT_FOUND);

        a.run(new Request.DeleteQueue("./one"));
        List<Integer> sent = a.send("Label:Twin", 1, 20);
        a.flush();
        assertThat(b.drain("./other")).isEqualTo(sent);
    }

    @Test
    void nestedListsWithALoopGiveEachQueueOneCopyOrNoneAtAll() {
        List.of(hub, a, b).forEach(site -> site.create("prices", QueueOptions.transactional()));
        hub.run(new Amendment.SetList("all", true)).run(new Amendment.SetList("Shops", true));
        assertThat(hub.refusal(sending("List:all")).message()).contains("has no queues");
        for (String member : List.of("prices", "List:shops", "a/private$/prices")) {
            hub.run(new Amendment.SetListMember("all", member, true));
        }
        for (String member : List.of("A/private$/Prices", "b/private$/prices", "List:all")) {
            hub.run(new Amendment.SetListMember("shops", member, true));
        }
        fleet.agree();

        List<Integer> sent = a.send("List:ALL", 3, 20);
        a.flush();
        assertThat(List.of(hub, a, b))
                .allSatisfy(site -> assertThat(site.drain("prices")).isEqualTo(sent));

        a.run(new Request.DeleteQueue("prices"));
        assertThat(a.refusal(sending("List:all")).message()).contains("nothing was sent", "private$/prices");
        assertThat(a.status().outgoing()).isZero();
    }

    @Test
    void aLoneMachineHasListsOfItsOwnThatOutlastItsFoundingAnEnterprise() {
        Site lone = fleet.add("lone").start().create("q", QueueOptions.defaults());
        lone.run(new Amendment.SetList("all", true))
                .run(new Amendment.SetListMember("all", "q", true))
                .restart();
        List<Integer> sent = new ArrayList<>(lone.send("List:all", 1, 20));
        assertThat(lone.refusal(new EnterpriseRequest.Join(hub.invite(), "")).message())
                .contains("distribution lists");

        Site other = fleet.add("other").start().join(lone);
        sent.addAll(other.send("List:all", 1, 20));
        other.flush();

        assertThat(lone.drain("q")).isEqualTo(sent);
    }

    @Test
    void mistakesInSitesAreRefusedWithTheirCause() {
        hub.run(new Amendment.SetSite("New York", true)).place(a, "new york", false);

        assertThat(hub.refusal(new Amendment.LinkSites(new SiteLink("New York", "Atlantis", 1)))
                        .message())
                .contains("no site Atlantis");
        assertThat(hub.refusal(new Amendment.LinkSites(new SiteLink("New York", "NEW YORK", 1)))
                        .message())
                .contains("two different");
        assertThat(hub.refusal(new Amendment.SetSite("NEW YORK", true)).code()).isEqualTo(ErrorCode.NAME_TAKEN);
        assertThat(hub.refusal(new Amendment.SetSite("New York", false)).message())
                .contains("has machines");
        assertThat(hub.refusal(new Amendment.SetSite("a\nb", true)).message()).contains("a site's name");
        assertThat(hub.refusal(new Amendment.RemoveMachine("hub")).message()).contains("controller remove");
        assertThat(hub.refusal(new Amendment.SetController("hub", false)).message())
                .contains("only controller");
    }

    @Test
    void onlyThoseWhoWereAllowedChangeItFromAnOrdinaryMember() {
        assertThat(a.refusal(new Amendment.SetSite("x", true)).message())
                .contains("run this on hub", "enterprise:administrators a/owner");

        hub.run(new Amendment.Account(new AccessRequest.SetMember("enterprise:administrators", "a/owner", true)));
        a.run(new Amendment.SetSite("x", true));

        assertThat(a.expect(DirectoryReply.Sites.class, new DirectoryRequest.ListSites(""))
                        .sites())
                .hasSize(1);
        assertThat(b.refusal(new Amendment.SetSite("y", true)).code()).isEqualTo(ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aUserWhoWasReplacedWhileAMemberWasAwayInheritsNoRightsThere() {
        AccessRequest.Change add = new AccessRequest.AddUser("enterprise:alice", null, false);
        hub.run(new Amendment.Account(add));
        fleet.agree();
        a.create("q", QueueOptions.defaults())
                .run(new AccessRequest.EditList(
                        "q", false, AccessRequest.EditList.Edit.ALLOW, "enterprise:alice", Rights.SEND));
        a.machine.kill();
        for (AccessRequest.Change change : List.of(
                new AccessRequest.RemoveUser("enterprise:alice"),
                add,
                new AccessRequest.SetGroup("enterprise:hq", true),
                new AccessRequest.SetMember("enterprise:hq", "alice", true),
                new AccessRequest.SetDisabled("enterprise:alice", true))) {
            hub.run(new Amendment.Account(change));
        }
        IntStream.range(0, 20)
                .forEach(i -> hub.run(new Amendment.SetSite("s" + i, true))); // Too many to be passed on one by one.

        a.start();
        fleet.agree();

        assertThat(a.expect(Reply.Permissions.class, new AccessRequest.GetList("q", false))
                        .list()
                        .entryOf("enterprise:alice")
                        .allowed())
                .isEqualTo(Rights.NONE);
        assertThat(a.expect(Reply.Users.class, new AccessRequest.ListUsers("")).users())
                .containsExactly(new UserInfo("enterprise:alice", List.of("enterprise:hq"), false, List.of(), true));
    }

    @Test
    void aMemberThatWasAwayFetchesOnlyWhatHasChanged() {
        IntStream.range(0, 1500)
                .forEach(i -> b.client()
                        .submit(new Request.CreateQueue("./q" + i, labelled("Queue " + i), true), reply -> {}));
        fleet.poll(() -> a.directory().publicQueues() == 1500, () -> "the queues");
        a.machine.kill();
        IntStream.range(0, 300).forEach(i -> {
            b.run(new Request.UpdateQueue("./q7", labelled("Take " + i)));
            fleet.runFor(Duration.ofMillis(100));
        });
        long before = fleet.bytesCarried;

        a.start();
        fleet.agree();

        assertThat(fleet.bytesCarried - before).isLessThan(3000);
        assertThat(a.find(ANY.withLabel("Take 299"))).containsExactly("b/q7");
        assertThat(a.find(ANY.withLabel("Queue 1499"))).containsExactly("b/q1499");
    }

    @Test
    void anIncrementThatAMemberHasAlteredIsRefused() {
        fleet.agree();
        a.send("b/private$/q", 1, 20);
        a.flush();
        fleet.setSevered(hub, b, true);
        a.meddler = frame -> frame instanceof DirectoryFrame.Increments answer
                ? new DirectoryFrame.Increments(answer.increments().stream()
                        .map(each -> new Increment(
                                each.from(), each.to(), each.asOf(), each.digest(), List.of(), each.signature()))
                        .toList())
                : frame;
        long version = b.directory().version();

        hub.run(new Amendment.SetSite("x", true));
        fleet.runFor(Duration.ofSeconds(5));
        assertThat(b.directory().version()).isEqualTo(version);

        a.meddler = null;
        fleet.agree();
        assertThat(b.expect(DirectoryReply.Sites.class, new DirectoryRequest.ListSites(""))
                        .sites())
                .hasSize(1);
    }

    @Test
    void theQueuesOfARemovedMachineGoAndThoseOfACopyGetIdsOfTheirOwn() {
        a.create("./orders", labelled("Orders"));
        fleet.agree();
        String id = a.info("./orders").formatName();
        Site copy = fleet.add("copy");
        copy.restore(a.backup());
        fleet.setCutOff(copy, true);
        copy.start().run(new EnterpriseRequest.ResetIdentity(a.status().id(), "copy"));
        fleet.setCutOff(copy, false);
        copy.join(hub);
        fleet.agree();

        assertThat(b.find(ANY)).containsExactly("a/orders", "copy/orders");
        assertThat(a.info("./orders").formatName())
                .isEqualTo(id)
                .isNotEqualTo(copy.info("./orders").formatName());

        hub.run(new Amendment.RemoveMachine("a"));
        fleet.poll(() -> b.directory().publicQueues() == 1, () -> "its queues to go");
        assertThat(b.find(ANY)).containsExactly("copy/orders");
    }
}
