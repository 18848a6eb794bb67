package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.ConnectOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.Transaction;
import io.lanner.Triggers;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteInfo;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import tools.jackson.databind.json.JsonMapper;

/**
 * One of everything that a queue manager stores, under names that start with a prefix. Directories that released versions wrote are kept as
 * resources, so {@link #check} may learn new ways to ask, and must go on expecting the same. Nothing here lapses within ninety years.
 */
public final class Keepsakes {
    private static final Duration AGES = Duration.ofDays(90 * 365);
    private static final UUID CATEGORY = UUID.fromString("6f0d5c2e-8a4b-4c1d-9e3f-1a2b3c4d5e6f");
    private static final String PASSWORD = "a long-kept password";
    private static final int MANY = 3000;
    private static final byte[] LARGE = "a large body, ".repeat(200_000).getBytes(UTF_8);

    private final String prefix;
    private final QueueManager manager;

    public Keepsakes(QueueManager manager, String prefix) {
        this.manager = manager;
        this.prefix = prefix;
    }

    private String name(String noun) {
        return prefix + "-" + noun;
    }

    private MessageQueue queue(String noun) {
        return manager.queue(name(noun));
    }

    public void write() throws Exception {
        MessageQueue plain = manager.createQueue(
                name("plain"),
                QueueOptions.defaults()
                        .withLabel("café")
                        .withQuota(1 << 30)
                        .withCategory(CATEGORY)
                        .withJournal(true)
                        .withJournalAge(AGES));
        plain.send("", "journalled");
        manager.inTransaction(tx -> plain.receive(tx));
        plain.send("", "poisoned");
        plain.moveAll(plain.subqueue("poison"));
        plain.send("", "rejected");
        manager.inTransaction(tx -> plain.reject(plain.receive(tx), name("reason"), tx));
        plain.send(LARGE, "large");
        plain.sendOnce(
                "key",
                Message.builder()
                        .body("北")
                        .label("full")
                        .priority(6)
                        .correlationId("cart-17")
                        .responseQueue(plain)
                        .appSpecific(42)
                        .bodyType(8)
                        .extension(new byte[] {1, 2})
                        .header("till", "7")
                        .timeToBeReceived(AGES)
                        .build());
        plain.send(Message.builder().label("later").delay(AGES).build());

        MessageQueue orders = manager.createQueue(name("orders"), QueueOptions.transactional());
        manager.inTransaction(tx -> IntStream.range(0, MANY).forEach(number -> orders.send("order " + number, tx)));
        try (Transaction abandoned = manager.begin()) {
            orders.receive(abandoned);
        }

        MessageQueue doubtful = manager.createQueue(name("doubtful"), QueueOptions.transactional());
        doubtful.send("", "taken");
        QueueXaResource resource = manager.xaResource();
        Xid xid = new Branch(prefix);
        resource.start(xid, XAResource.TMNOFLAGS);
        doubtful.receive(resource.transaction());
        doubtful.send("", "given", resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);

        manager.createQueue(name("gone")).send("destroyed");
        queue("gone").purge();
        manager.deleteQueue(name("gone"));
        manager.triggers().add(trigger());

        manager.users().add(name("clerk"), PASSWORD);
        manager.groups().create(name("clerks"));
        manager.groups().add(name("clerks"), name("clerk"));
        manager.tokens().create(name("token"), name("clerk"), Duration.ofDays(3650));
        plain.permissions().allow("group:" + name("clerks"), Rights.PEEK);

        manager.createQueue("./" + name("public"), QueueOptions.defaults().withLabel(name("label")));
        manager.directory().lists().create(name("list"));
        manager.directory().sites().add(name("site"));
    }

    private Trigger trigger() {
        return Trigger.of(
                        name("trigger"),
                        queue("orders").path(),
                        Rule.always(new Action.Webhook(URI.create("https://example.com/hook"))))
                .withEnabled(false);
    }

    /** Uses up what it checks. */
    public void check(Path data) throws Exception {
        MessageQueue plain = queue("plain");
        assertThat(plain.info())
                .extracting(QueueInfo::label, QueueInfo::quota, QueueInfo::transactional)
                .containsExactly("café", 1L << 30, false);
        Message full = plain.peekByCorrelationId("cart-17").orElseThrow();
        assertThat(List.of(
                        full.bodyText(),
                        full.priority(),
                        full.responseQueue().orElseThrow(),
                        full.appSpecific(),
                        full.bodyType(),
                        full.headers()))
                .isEqualTo(List.of("北", 6, plain.path(), 42, 8, Map.of("till", "7")));
        assertThat(full.timeToBeReceived().orElseThrow()).isBetween(Duration.ofDays(1), AGES);
        assertThat(full.extension()).containsExactly(1, 2);
        URI url = URI.create("lanner://127.0.0.1:"
                + JsonMapper.shared()
                        .readTree(data.resolve("endpoints.json"))
                        .required("port")
                        .asInt());
        try (QueueManager clerk =
                QueueManager.connect(url, ConnectOptions.defaults().withCredential(name("clerk"), PASSWORD))) {
            assertThat(labels(clerk.queue(name("plain")))).containsExactly("full", "large");
            assertThatThrownBy(() -> clerk.queue(name("plain")).send("")).isInstanceOf(MessageQueueException.class);
        }
        assertThat(labels(plain.journal())).containsExactly("journalled");
        assertThat(labels(plain.subqueue("poison"))).containsExactly("poisoned");
        assertThat(labels(plain.scheduled())).containsExactly("later");
        assertThat(plain.receiveById(full.id())).isPresent();
        assertThat(plain.receive().bodyBytes()).isEqualTo(LARGE);
        assertThat(Stream.concat(
                        manager.deadLetters().plain().browse(),
                        manager.deadLetters().transactional().browse()))
                .anyMatch(letter ->
                        letter.label().equals("rejected") && letter.reason().equals(Optional.of(name("reason"))));

        assertThat(queue("orders").peek().deliveryCount()).isPositive();
        assertThat(queue("orders").browse().map(Message::bodyText))
                .containsExactlyElementsOf(IntStream.range(0, MANY)
                        .mapToObj(number -> "order " + number)
                        .toList());

        assertThat(labels(queue("doubtful"))).isEmpty();
        manager.xaResource().commit(new Branch(prefix), false);
        assertThat(labels(queue("doubtful"))).containsExactly("given");

        assertThat(manager.exists(name("gone"))).isFalse();
        assertThat(manager.triggers().list())
                .extracting(Triggers.Stored::trigger)
                .contains(trigger());
        assertThat(manager.tokens().list()).extracting(TokenInfo::name).contains(name("token"));
        assertThat(manager.directory().find(QueueCriteria.any().withLabel(name("label"))))
                .hasSize(1);
        assertThat(manager.directory().lists().list())
                .extracting(DistributionListInfo::name)
                .contains(name("list"));
        assertThat(manager.directory().sites().list())
                .extracting(SiteInfo::name)
                .contains(name("site"));
    }

    static List<String> labels(MessageQueue queue) {
        return queue.browse().map(Message::label).toList();
    }

    public static List<Path> zipsIn(Path kept) throws IOException {
        try (Stream<Path> files = Files.list(kept)) {
            return files.sorted().toList();
        }
    }

    /** It may be running, if it is idle. */
    public static void pack(Path data, Path zip) throws IOException {
        Files.createDirectories(zip.getParent());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip, StandardOpenOption.CREATE_NEW));
                Stream<Path> tree = Files.walk(data)) {
            for (Path file : tree.skip(1).sorted().toList()) {
                String name = data.relativize(file).toString().replace('\\', '/');
                if (Files.isDirectory(file)) {
                    out.putNextEntry(new ZipEntry(name + "/"));
                } else if (!name.matches(".*lock|endpoints.json|last-port|owner.token|store/spare-.*|audit/.*")) {
                    out.putNextEntry(new ZipEntry(name));
                    Files.copy(file, out);
                }
            }
        }
    }

    public static void unpack(Path zip, Path data) throws IOException {
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                Path file = data.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(in, file);
                }
            }
        }
    }

    private record Branch(String name) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return name.getBytes(UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }
}
