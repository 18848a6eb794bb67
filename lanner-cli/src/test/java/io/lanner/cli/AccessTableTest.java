package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.lanner.Permissions;
import io.lanner.QueueManager;
import io.lanner.cli.syntax.Entry;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Request;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.server.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Tries each of {@link Operations} through each interface, with four credentials. */
class AccessTableTest {
    /** They take no credential but the right to read the data directory: they work on files, or start a queue manager of their own. */
    private static final List<String> LOCAL_COMMANDS = List.of(
            "lanner serve",
            "lanner console",
            "lanner service install",
            "lanner service print",
            "lanner service uninstall",
            "lanner completion bash",
            "lanner completion zsh",
            "lanner completion fish",
            "lanner completion powershell",
            "lanner completion queues",
            "lanner data backup",
            "lanner data restore",
            "lanner data check",
            "lanner data salvage",
            "lanner replica detach",
            "lanner bench",
            "lanner demo");

    private static final String WRONG = "lnr_" + "0".repeat(64);

    private static LocalServer shop;
    private static LocalServer spare;
    private static LocalServer depot;
    private static int scenes;

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        shop = new LocalServer(temporary.resolve("shop"), Map.of(Setting.NAME, "shop"));
        spare = new LocalServer(temporary.resolve("spare"), Map.of(Setting.NAME, "spare"));
        depot = new LocalServer(temporary.resolve("depot"), Map.of(Setting.NAME, "depot"));
        depot.owner.machines().join(shop.owner.machines().invite());
        try (QueueManager store = Embedded.open(
                temporary.resolve("store"), EmbeddedOptions.defaults().withoutListener())) {
            store.machines().join(shop.owner.machines().invite(), "store");
        }
    }

    @AfterAll
    static void stop() {
        depot.close();
        spare.close();
        shop.close();
    }

    @TestFactory
    Stream<DynamicTest> onlyAUserWithTheRightGetsThroughAndTheOthersChangeNothing() {
        return Operations.all().stream()
                .flatMap(row -> row.ways().stream()
                        .map(way -> DynamicTest.dynamicTest(
                                row.name() + " " + row.ways().indexOf(way), () -> {
                                    try {
                                        check(row, way);
                                    } catch (AssertionError | Exception e) {
                                        throw new AssertionError(
                                                row.name() + ", way "
                                                        + row.ways().indexOf(way) + ": " + e.getMessage(),
                                                e);
                                    }
                                })));
    }

    private static void check(Operations.Row row, Way way) throws Exception {
        Scene scene = new Scene(++scenes, shop, spare, depot, Operations.ON_SPARE.contains(row.name()));
        Operations.Need need = row.need();
        String without = scene.server.newUser("a-without");
        scene.entitled = scene.server.newUser("a-with");
        try {
            entitle(scene, need);
            if (row.name().equals("use an idempotency key")) { // The right to receive would do too.
                scene.owner.queue(scene.get("queue")).permissions().revoke("a-without", Rights.DELETE_MESSAGE);
            }
            way.prepare(scene);
            String shown = scene.fill(need.shows());
            String before = scene.state();

            assertThat(way.attempt(scene, "a-with", "")).as("no credential").isEmpty();
            assertThat(way.attempt(scene, "a-with", WRONG)).as("a wrong one").isEmpty();
            if (!shown.isEmpty()) {
                assertThat(way.attempt(scene, "a-without", without).orElseThrow())
                        .as("without the right")
                        .doesNotContain(shown);
            } else if (!need.equals(Operations.SIGN_IN)) {
                assertThat(way.attempt(scene, "a-without", without))
                        .as("without the right")
                        .isEmpty();
            }
            assertThat(scene.state()).isEqualTo(before);
            assertThat(way.attempt(scene, "a-with", scene.entitled))
                    .as("with the right")
                    .isPresent()
                    .get()
                    .asString()
                    .contains(shown);
        } finally {
            scene.owner.users().remove("a-with");
            scene.owner.users().remove("a-without");
        }
    }

    /** One gets that right alone, and the other all but its last bit. */
    private static void entitle(Scene scene, Operations.Need need) {
        Permissions list = need.outgoing()
                ? scene.owner.outgoing().permissions(scene.get("remote"))
                : scene.owner.queue(scene.get("queue")).permissions();
        Rights lacking = new Rights(
                need.rights().equals(Rights.RECEIVE)
                        ? Rights.DELETE_MESSAGE.mask()
                        : Integer.highestOneBit(need.rights().mask()));
        list.revoke(Trustees.EVERYONE);
        list.allow("a-with", need.rights());
        list.allow("a-without", Rights.MANAGE.without(lacking));
        if (lacking.equals(Rights.GET_QUEUE_PROPERTIES)) {
            list.revoke("a-without"); // Any right would bring that one.
        }
        if (!need.group().isEmpty()) {
            scene.owner.groups().add(need.group(), "a-with");
        }
        Stream.of(Trustees.CREATORS, Trustees.MONITORS, Trustees.FORWARDERS)
                .filter(group -> !group.equals(need.group())
                        && !(group.equals(Trustees.MONITORS) && lacking.equals(Rights.GET_QUEUE_PROPERTIES)))
                .forEach(group -> scene.owner.groups().add(group, "a-without"));
    }

    @Test
    void theTableHasEveryRequestCommandRouteAndKindOfLink() throws Exception {
        Scene scene = new Scene(++scenes, shop, spare, depot, false);
        List<String> covered = new ArrayList<>(LOCAL_COMMANDS);
        // Every attempt opens with the first two and ends with the third, and the health check tells a stranger
        // nothing.
        covered.addAll(List.of(
                Request.Hello.class.getName(),
                Request.Login.class.getName(),
                Request.Goodbye.class.getName(),
                "GET /health"));
        // These take replicas, whose own tests try the right.
        covered.addAll(List.of(OperatorRequest.GiveWay.class.getName(), "lanner replica hand-over"));
        Operations.all().forEach(row -> row.ways().forEach(way -> covered.addAll(way.covers(scene))));

        JavaClasses classes = new ClassFileImporter().importPackages("io.lanner.core.wire", "io.lanner.amqp");
        List<String> all = new ArrayList<>(commandsOf("", Commands.all()).toList());
        Stream.of(
                        Request.class.getName(),
                        Operation.class.getName(),
                        "io.lanner.amqp.Attachment",
                        "io.lanner.amqp.Feed")
                .flatMap(family -> classes.stream()
                        .filter(each ->
                                each.isAssignableTo(family) && !each.getName().equals(family)))
                .filter(each -> !each.isAnonymousClass() && !each.getModifiers().contains(JavaModifier.ABSTRACT))
                .map(JavaClass::getName)
                .forEach(all::add);
        JsonMapper.shared()
                .readTree(shop.gateways.call("GET", "/api/openapi.json", "").body())
                .get("paths")
                .forEachEntry((path, methods) -> methods.propertyNames()
                        .forEach(method -> all.add(method.toUpperCase(Locale.ROOT) + " " + path)));

        assertThat(all)
                .contains(
                        "lanner queue grant",
                        "PUT /api/queue",
                        Request.Read.class.getName(),
                        "io.lanner.amqp.ProducerLink");
        assertThat(all)
                .filteredOn(operation -> covered.stream().noneMatch(way -> (way + " ").startsWith(operation + " ")))
                .isEmpty();
    }

    private static Stream<String> commandsOf(String prefix, Entry entry) {
        return entry instanceof Entry.Group group
                ? group.entries().stream().flatMap(each -> commandsOf(prefix + group.name() + " ", each))
                : Stream.of(prefix + entry.name());
    }
}
