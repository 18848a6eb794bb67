package io.lanner.core.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.AccessList;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.GroupInfo;
import io.lanner.core.Limits;
import io.lanner.core.MachineInfo;
import io.lanner.core.ManagerStatus;
import io.lanner.core.Measures;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.Privacy;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import io.lanner.core.ReplicaInfo;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.UserInfo;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.directory.SiteInfo;
import io.lanner.core.directory.SiteLink;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Draws values of every wire type, and damage to their bytes, from a seed. */
final class Samples {
    private final SplittableRandom random;

    Samples(long seed) {
        random = new SplittableRandom(seed);
    }

    /** One of each kind. */
    List<Request> requests() {
        return List.of(
                new Request.Hello(text(), bytes()),
                new Request.SealUpload(number(), text()),
                new EnterpriseRequest.RotateKeys(flag()),
                new AccessRequest.AddUser(text(), flag() ? null : verifier(), flag()),
                new AccessRequest.RemoveUser(text()),
                new AccessRequest.SetPassword(text(), verifier()),
                new AccessRequest.SetDisabled(text(), flag()),
                new AccessRequest.SetCertificate(text(), text(), flag()),
                new AccessRequest.SetGroup(text(), flag()),
                new AccessRequest.SetMember(text(), text(), flag()),
                new AccessRequest.CreateToken(
                        text(), text(), Map.of(text(), rights()), number(), Verifier.ofRandom("a" + text())),
                new AccessRequest.RevokeToken(text()),
                new AccessRequest.EditList(
                        text(), flag(), oneOf(AccessRequest.EditList.Edit.values()), text(), rights()),
                new AccessRequest.GetList(text(), flag()),
                new AccessRequest.ListUsers(text()),
                new AccessRequest.ListGroups(random.nextInt()),
                new AccessRequest.ListTokens(text()),
                new Request.Login(bytes(), uuid(), number(), flag()),
                new Request.Goodbye(),
                new OperatorRequest.Measure(text()),
                new OperatorRequest.PinFiles(),
                new OperatorRequest.UnpinFiles(number()),
                new OperatorRequest.GiveWay(text()),
                new Request.Commit(List.of(new Operation.Restore(
                        new Operation.Send(text(), number(), bytes()),
                        new History(
                                random.nextInt(8),
                                number(),
                                random.nextInt(),
                                flag(),
                                flag(),
                                flag(),
                                random.nextInt(),
                                number(),
                                provenance())))),
                new Request.CreateQueue(text(), options(), flag()),
                new Request.UpdateQueue(text(), options()),
                new Request.DeleteQueue(text()),
                new Request.PurgeQueue(text()),
                new Request.DescribeQueue(text()),
                new Request.ListQueues(".", text()),
                new Request.GetStatus(),
                new Request.GetMark(text(), text()),
                new Request.Read(
                        text(), oneOf(Request.Read.Mode.values()), selector(), random.nextInt(), number(), number()),
                new Request.Exclusive(text(), number(), flag()),
                new Request.Cancel(number()),
                new Request.ReadBody(random.nextInt(), number(), random.nextInt()),
                new Request.Upload(number(), bytes(), flag()),
                new Request.CancelUpload(number()),
                new Request.Stage(number(), some(this::operation)),
                new Request.PurgeOutgoing(text()),
                new EnterpriseRequest.ListMachines(random.nextInt()),
                new EnterpriseRequest.Invite(number(), some(this::text)),
                new EnterpriseRequest.Join(text(), text()),
                new Amendment.RemoveMachine(text()),
                new Amendment.SetSite(text(), flag()),
                new Amendment.LinkSites(new SiteLink(text(), text(), random.nextInt())),
                new Amendment.UnlinkSites(text(), text()),
                new Amendment.SetGateway(text(), text()),
                new Amendment.SetMachine(text(), maybe(text()), maybe(flag()), maybe(text())),
                new Amendment.SetController(text(), flag()),
                new Amendment.SetList(text(), flag()),
                new Amendment.SetListMember(text(), text(), flag()),
                new Amendment.Account(new AccessRequest.SetPassword(text(), verifier())),
                new DirectoryRequest.GetStatus(),
                new DirectoryRequest.FindQueues(
                        new QueueCriteria(maybe(text()), maybe(uuid()), maybe(text()), period(), period()), uuid()),
                new DirectoryRequest.ListSites(text()),
                new DirectoryRequest.ListLists(text()),
                new DirectoryRequest.ShowRoute(text()),
                new DirectoryRequest.Backup(number()),
                new DirectoryRequest.Restore(bytes()),
                new DirectoryRequest.Recover(),
                new DirectoryRequest.Locate(text()),
                new DirectoryRequest.PatchThrough(text()),
                new DirectoryRequest.PlanMove(text(), text()),
                new DirectoryRequest.ExpectQueue(particulars()),
                new DirectoryRequest.HandOver(text(), text()),
                new EnterpriseRequest.SetAddress(text(), text()),
                new EnterpriseRequest.ResetIdentity(uuid(), text()),
                new EnterpriseRequest.ListOutgoing(text()),
                new EnterpriseRequest.Pause(text(), flag()),
                new EnterpriseRequest.Hold(text(), flag()),
                new EnterpriseRequest.Redirect(text(), text()),
                new EnterpriseRequest.CheckDestination(text(), flag()),
                new Request.Commit(number(), random.nextInt(), flag(), some(this::operation)),
                new Request.Prepare(text(), new Request.Commit(some(this::operation))),
                new Request.Decide(text(), oneOf(Request.Decide.Decision.values())),
                new Request.ListPrepared(text()),
                new Request.ListEntries(text(), text()),
                new Request.AwaitEntries(text(), number()),
                new Request.Acknowledge(some(this::operation)),
                new Request.Abort(number(), some(this::operation), flag()));
    }

    /** One of each kind. */
    List<Reply> replies() {
        return List.of(
                Reply.DONE,
                new Reply.Failed(oneOf(ErrorCode.values()), text()),
                new Reply.Challenge(bytes(), random.nextInt(), bytes(), random.nextInt()),
                new Reply.Welcome(flag(), number(), text(), bytes(), List.of(text())),
                new Reply.Elsewhere(text(), List.of(text()), text()),
                new Reply.Permissions(
                        new AccessList(text(), some(() -> new AccessList.Entry(text(), rights(), rights())))),
                new Reply.Users(some(() -> new UserInfo(text(), some(this::text), flag(), some(this::text), flag()))),
                new Reply.Groups(some(() -> new GroupInfo(text(), text()))),
                new Reply.Tokens(some(() -> new TokenInfo(text(), text(), Map.of(text(), rights()), time()))),
                new Reply.Count(number()),
                new Reply.Marked(mark()),
                new Reply.Queues(some(this::queue)),
                new DirectoryReply.Status(new DirectoryStatus(
                        number(),
                        random.nextInt(),
                        random.nextInt(),
                        random.nextInt(),
                        number(),
                        some(this::text),
                        text(),
                        some(this::text))),
                new DirectoryReply.Queues(some(() -> new PublicQueueInfo(
                        text(), text(), uuid(), text(), uuid(), flag(), random.nextInt(), time(), time()))),
                new DirectoryReply.Sites(some(() -> new SiteInfo(
                        text(),
                        random.nextInt(),
                        some(this::text),
                        Map.of(text(), random.nextInt()),
                        some(this::text),
                        some(this::text)))),
                new MeasuresReply(new Measures(
                        time(),
                        number(),
                        number(),
                        number(),
                        number(),
                        new Measures.Syncs(some(() -> new Measures.Bucket(number(), number())), number(), number()),
                        new Measures.Disk(number(), number(), number(), number(), number(), number(), number()),
                        some(() -> new Measures.OfQueue(
                                text(), flag(), number(), number(), number(), number(), number(), number())),
                        random.nextInt())),
                new DirectoryReply.Lists(some(() -> new DistributionListInfo(text(), uuid(), some(this::text)))),
                new DirectoryReply.Route(new RouteInfo(
                        some(() -> new RouteInfo.Hop(text(), text(), random.nextInt())), flag(), some(this::text))),
                new DirectoryReply.Page(number(), flag(), bytes()),
                particulars(),
                new Reply.Status(new ManagerStatus(
                        text(),
                        uuid(),
                        time(),
                        random.nextInt(),
                        random.nextInt(),
                        number(),
                        number(),
                        number(),
                        number(),
                        flag(),
                        number(),
                        random.nextInt(),
                        number(),
                        some(() -> new ReplicaInfo(text(), text(), ReplicaInfo.State.COPYING, number(), text())))),
                new Reply.Text(text()),
                new Reply.Machines(some(() -> new MachineInfo(
                        text(),
                        uuid(),
                        some(this::text),
                        flag(),
                        flag(),
                        flag(),
                        flag(),
                        time(),
                        text(),
                        text(),
                        flag(),
                        text(),
                        some(this::text)))),
                new Reply.Outgoing(some(() -> new OutgoingInfo(
                        text(),
                        text(),
                        oneOf(OutgoingInfo.State.values()),
                        number(),
                        number(),
                        maybe(time()),
                        maybe(new OutgoingInfo.Delay(text(), time(), text(), maybe(time()))),
                        maybe(new OutgoingInfo.Loss(number(), maybe(time()), time()))))),
                new Reply.Messages(
                        random.nextInt(),
                        flag(),
                        some(() -> new Delivery(
                                number(),
                                number(),
                                random.nextInt(),
                                flag(),
                                flag(),
                                random.nextInt(2),
                                flag() ? 0 : number(),
                                0,
                                provenance(),
                                bytes()))),
                new Reply.Prepared(some(() -> new PreparedTransaction(
                        text(),
                        oneOf(PreparedTransaction.State.values()),
                        time(),
                        random.nextInt(),
                        random.nextInt(),
                        some(this::text)))),
                new Reply.Entries(some(() -> new Entry(text(), number(), bytes()))),
                new Reply.BodyPart(bytes()));
    }

    Envelope envelope() {
        boolean apart = flag();
        Bytes body = apart ? Bytes.EMPTY : bytes();
        int length = apart ? random.nextInt(Limits.INLINE_BODY_BYTES, Limits.BODY_BYTES) + 1 : body.length();
        Terms terms = terms();
        return new Envelope(
                new MessageId(uuid(), random.nextInt()),
                number(),
                random.nextInt(8),
                flag(),
                flag() ? 0 : random.nextInt(),
                terms,
                flag() ? Sender.OWNER : Sender.of("a" + text(), flag()),
                terms.protection().encrypts() ? bytes() : Bytes.EMPTY,
                length,
                properties().encode(),
                body);
    }

    Properties properties() {
        Map<String, String> headers = new LinkedHashMap<>();
        some(this::text).forEach(name -> headers.put(name, text()));
        return new Properties(
                text(),
                text(),
                text(),
                text(),
                text(),
                flag() ? 0 : random.nextInt(),
                random.nextInt(),
                bytes(),
                headers,
                bytes());
    }

    long number() {
        return random.nextLong();
    }

    /** A copy with a few bytes changed, and at times cut short or lengthened. */
    Bytes garble(Bytes original) {
        byte[] bytes =
                Arrays.copyOf(original.toArray(), flag() ? original.length() : random.nextInt(original.length() + 9));
        for (int left = random.nextInt(4); left > 0 && bytes.length > 0; left--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return Bytes.of(bytes);
    }

    /** Compares field by field, and views by what they show. */
    static void assertSame(Object actual, Object expected) {
        assertThat(actual)
                .usingRecursiveComparison()
                .withEqualsForType((one, other) -> Arrays.equals(one.toArray(), other.toArray()), Bytes.class)
                .isEqualTo(expected);
        assertThat(actual).hasSameClassAs(expected);
    }

    /** Any failure but Lanner's own escapes. */
    static boolean isRefused(Runnable decoding) {
        try {
            decoding.run();
            return false;
        } catch (MessageQueueException e) {
            assertThat(e.getMessage()).hasLineCount(1);
            return true;
        }
    }

    private Operation operation() {
        return switch (random.nextInt(5)) {
            case 3 -> new Operation.Put(number(), new Entry(text(), number(), bytes()));
            case 0 -> new Operation.Send(text(), number(), bytes());
            case 1 -> new Operation.Remove(random.nextInt(), number());
            case 2 ->
                new Operation.Dispose(
                        random.nextInt(), number(), new Disposal(oneOf(Disposal.Kind.values()), text(), text()));
            default -> new Operation.Advance(text(), text(), number(), mark());
        };
    }

    private QueueOptions options() {
        QueueOptions options =
                flag() ? QueueOptions.defaults() : QueueOptions.defaults().withTransactional(flag());
        options = flag() ? options : options.withLabel(text());
        options = flag() ? options : options.withCategory(uuid());
        options = flag() ? options : options.withBasePriority((short) number());
        options = flag() ? options : options.withJournal(flag());
        options = flag() ? options : options.withJournalQuota(number() >>> 1);
        options = flag() ? options : options.withJournalAge(Duration.ofMillis(1 + random.nextInt(1000)));
        options = flag() ? options : options.withAuthenticate(flag());
        options = flag() ? options : options.withPrivacy(oneOf(Privacy.values()));
        return flag() ? options : options.withQuota(number() >>> 1);
    }

    private Selector selector() {
        long lookupId = number() >>> 3;
        return oneOf(new Selector[] {
            new Selector.From(lookupId),
            new Selector.At(lookupId),
            new Selector.UpTo(lookupId),
            new Selector.Among(some(() -> number() >>> 3)),
            new Selector.Unseen(Collections.nCopies(8, lookupId), random.nextInt(8)),
            new Selector.Outgoing(lookupId, true),
            new Selector.Id(new MessageId(uuid(), random.nextInt())),
            new Selector.Correlated(text())
        });
    }

    private Terms terms() {
        return flag()
                ? Terms.PLAIN
                : new Terms(
                        random.nextInt(16),
                        flag(),
                        oneOf(Terms.DeadLetters.values()),
                        flag() ? Terms.NEVER : random.nextInt(9999),
                        random.nextInt(9999),
                        random.nextInt(9999),
                        flag() ? null : oneOf(Acknowledgment.values()),
                        oneOf(Protection.values()),
                        flag());
    }

    private QueueInfo queue() {
        return new QueueInfo(
                text(),
                uuid(),
                text(),
                options().applyTo(QueueSettings.DEFAULTS),
                number(),
                number(),
                number(),
                number(),
                number(),
                number(),
                time(),
                time());
    }

    private DirectoryReply.Particulars particulars() {
        return new DirectoryReply.Particulars(
                queue(), new AccessList(text(), some(() -> new AccessList.Entry(text(), rights(), rights()))));
    }

    private QueueCriteria.Period period() {
        return new QueueCriteria.Period(number(), number());
    }

    private Rights rights() {
        return new Rights(random.nextInt() & Rights.MANAGE.mask());
    }

    private Verifier verifier() {
        Verifier keys = Verifier.ofRandom("a" + text());
        return new Verifier(
                Bytes.of(new byte[Verifier.SALT_BYTES]), Verifier.ITERATIONS, keys.storedKey(), keys.serverKey());
    }

    private Provenance provenance() {
        return flag()
                ? Provenance.HERE
                : new Provenance(text(), flag(), text(), oneOf(Acknowledgment.values()), text());
    }

    private <T> Optional<T> maybe(T value) {
        return flag() ? Optional.of(value) : Optional.empty();
    }

    private Mark mark() {
        return new Mark(number(), number(), number(), number());
    }

    private Instant time() {
        return Instant.ofEpochMilli(number());
    }

    private UUID uuid() {
        return new UUID(number(), number());
    }

    private boolean flag() {
        return random.nextBoolean();
    }

    private String text() {
        return String.join("", some(() -> oneOf(new String[] {"a", "queue", "é", "注", "📦", "\0"})));
    }

    /** A view into the middle of an array, as decoded values are. */
    private Bytes bytes() {
        byte[] array = new byte[40];
        random.nextBytes(array);
        return new Bytes(array, random.nextInt(8), random.nextInt(32));
    }

    private <T> T oneOf(T[] values) {
        return values[random.nextInt(values.length)];
    }

    private <T> List<T> some(Supplier<T> value) {
        return Stream.generate(value).limit(random.nextInt(5)).toList();
    }
}
