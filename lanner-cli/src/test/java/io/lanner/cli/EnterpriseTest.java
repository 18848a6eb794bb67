package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.directory.DirectoryStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Six processes. Each city's is its site's router, and New York's, London's and Munich's are the controllers.
 *
 * <pre>
 * shop - ny --1-- london --1-- munich - depot
 *         \                     /
 *          4------ paris ------4
 * </pre>
 */
class EnterpriseTest {
    private static final List<String> CITIES = List.of("ny", "london", "paris", "munich");
    private static final List<String> CONTROLLERS = List.of("ny", "london", "munich");
    private static final String ORDERS = "Label:Orders";

    @TempDir
    Path root;

    private final Map<String, SpawnedServer> machines = new LinkedHashMap<>();
    private final List<Wire> wires = new ArrayList<>();
    private final Map<List<String>, Wire> byEnds = new HashMap<>();
    private final AtomicInteger committed = new AtomicInteger();
    private final List<Integer> arrived = new CopyOnWriteArrayList<>();
    private volatile boolean selling = true;

    @AfterEach
    void stop() throws IOException {
        selling = false;
        machines.values().forEach(SpawnedServer::close);
        for (Wire wire : wires) {
            wire.close();
        }
    }

    private String on(String machine, String line) {
        return new Run(root.resolve(machine), line.split(" ")).ok();
    }

    private Wire newWire() throws IOException {
        Wire wire = new Wire();
        wires.add(wire);
        return wire;
    }

    /** All that it advertises is a wire that is cut after the start, so each other machine reaches it by a wire of its own. */
    private Wire start(String name) throws IOException {
        Wire front = newWire();
        machines.put(name, new SpawnedServer(root.resolve(name), "--name", name, "--advertise", front.address()));
        front.leadTo(machines.get(name).port());
        return front;
    }

    private void lay(String one, String other) throws IOException {
        for (List<String> ends : List.of(List.of(one, other), List.of(other, one))) {
            Wire wire = newWire();
            byEnds.put(ends, wire);
            wire.leadTo(machines.get(ends.get(1)).port());
            eventually(() -> on(ends.get(0), "machine address " + ends.get(1) + " " + wire.address()));
        }
    }

    private void cut(String one, String other) throws IOException {
        byEnds.get(List.of(one, other)).cut();
        byEnds.get(List.of(other, one)).cut();
    }

    private void mend(String one, String other) {
        byEnds.get(List.of(one, other)).leadTo(machines.get(other).port());
        byEnds.get(List.of(other, one)).leadTo(machines.get(one).port());
    }

    @BeforeEach
    void build() throws IOException {
        List<Wire> fronts = new ArrayList<>(List.of(start("ny")));
        for (String name : List.of("london", "paris", "munich", "shop", "depot")) {
            fronts.add(start(name));
            on(name, "join " + on("ny", "invite").strip());
        }
        for (String city : CITIES) {
            on("ny", "directory site add " + city);
            on("ny", "machine set " + city + " --site " + city + " --router");
        }
        for (String link : List.of("ny london 1", "london munich 1", "ny paris 4", "paris munich 4")) {
            String[] words = link.split(" ", -1);
            on("ny", "directory site link " + words[0] + " " + words[1] + " --cost " + words[2]);
            lay(words[0], words[1]);
        }
        on("ny", "machine set shop --site ny --report-queue shop/private$/reports");
        on("ny", "machine set depot --site munich");
        lay("shop", "ny");
        lay("depot", "munich");
        on("shop", "queue create reports");
        on("depot", "queue create ./orders --transactional --label Orders");
        eventually(() -> assertThat(on("shop", "directory find --label Orders")).contains("depot/orders"));
        awaitOneVersion(machines.keySet());
        for (Wire front : fronts) {
            front.cut();
        }
        for (String city : List.of("london", "munich")) {
            eventually(() -> on("ny", "status --on " + city));
            on("ny", "directory controller add " + city);
        }
    }

    private void awaitOneVersion(Collection<String> names) {
        eventually(() -> assertThat(
                        names.stream().map(name -> statusOf(name).version()).distinct())
                .hasSize(1));
    }

    private DirectoryStatus statusOf(String name) {
        return machines.get(name).manager().directory().status();
    }

    private void sell() {
        QueueManager shop = machines.get("shop").manager();
        MessageQueue orders = shop.queue(ORDERS);
        while (selling) {
            shop.inTransaction(tx -> {
                for (int i = 0; i < 5; i++) {
                    orders.send(Integer.toString(committed.get() + i), tx);
                }
            });
            committed.addAndGet(5);
            LockSupport.parkNanos(2_000_000); // Leaves the processors to the six.
        }
    }

    /** Waits until what is sold from now on arrives, and a traced message has gone that way. */
    private void awaitPath(String path) {
        int sold = committed.get();
        eventually(() -> assertThat(arrived.size()).isGreaterThan(sold + 50));
        eventually(() -> {
            String id = on("shop", "send depot/private$/probes x --trace --json")
                    .replaceAll("(?s).*\"id\":\"([^\"]+)\".*", "$1");
            List<String> reports = IntStream.range(0, 2)
                    .mapToObj(i -> on("shop", "receive reports --timeout 20s"))
                    .toList();
            assertThat(reports)
                    .allSatisfy(report ->
                            assertThat(report).contains(id.replace("\\\\", "\\"), "<ROUTE>" + path + "</ROUTE>"));
        });
    }

    @Test
    void ordersArriveOnceAndInOrderWhateverFailsAndMembersNeedNoController() throws Exception {
        on("depot", "queue create probes");
        MessageQueue orders = machines.get("depot").manager().queue("./orders");
        CompletableFuture<Void> sales = CompletableFuture.runAsync(this::sell, task -> new Thread(task).start());
        Listener picking = orders.listen((message, tx) -> arrived.add(Integer.valueOf(message.body(String.class))));
        awaitPath("shop,ny,london,munich,depot");

        cut("ny", "london");
        awaitPath("shop,ny,paris,munich,depot");
        assertThat(on("shop", "route depot")).containsPattern("in all +8").contains("london");
        mend("ny", "london");
        awaitPath("shop,ny,london,munich,depot");

        eventually(() -> assertThat(statusOf("munich").leader()).isNotEmpty());
        String leader = statusOf("munich").leader();
        machines.get(leader).kill();
        String survivor = leader.equals("london") ? "munich" : "london";
        eventually(() -> assertThat(statusOf(survivor).leader()).isNotIn("", leader));
        on(survivor, "directory site add Rome");
        machines.get(leader).start();
        awaitPath("shop,ny,london,munich,depot");
        eventually(() -> assertThat(on(leader, "directory site list")).contains("Rome"));

        machines.remove("london").kill();
        Files.move(root.resolve("london"), root.resolve("destroyed"));
        awaitPath("shop,ny,paris,munich,depot");

        selling = false;
        sales.join();
        eventually(() -> assertThat(arrived.size()).isGreaterThanOrEqualTo(committed.get()));
        eventually(() ->
                assertThat(machines.get("shop").manager().status().outgoing()).isZero());
        picking.close();
        assertThat(orders.info().count()).isZero();
        assertThat(arrived)
                .isEqualTo(IntStream.range(0, committed.get()).boxed().toList());

        carryOnWithNoController();
    }

    /** They are the two members' routers too, so those need a way of their own. */
    private void carryOnWithNoController() throws IOException {
        lay("shop", "depot");
        CONTROLLERS.stream()
                .filter(machines::containsKey)
                .forEach(name -> machines.remove(name).kill());
        for (String member : List.of("shop", "depot")) {
            machines.get(member).kill();
            machines.get(member).start();
        }

        assertThat(on("shop", "directory find --label Orders")).contains("depot/orders");
        on("shop", "send " + ORDERS + " late");
        assertThat(on("depot", "receive ./orders --timeout 30s")).isEqualTo("late\n");
    }
}
