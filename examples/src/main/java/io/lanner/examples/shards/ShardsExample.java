package io.lanner.examples.shards;

import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.examples.Audit;
import io.lanner.examples.Example;
import io.lanner.examples.Waiting;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A till books payments to accounts that three ledger machines share between them. One is off for a while. */
public final class ShardsExample implements Example {
    private static final List<String> LEDGERS = List.of("ledger-0", "ledger-1", "ledger-2");
    private static final int ACCOUNTS = 30;
    private static final int PAYMENTS_EACH = 20;

    public record Payment(String account, int number) {}

    private final Map<String, List<Integer>> booked = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> keepers = new ConcurrentHashMap<>();

    @Override
    public Audit run(Path directory, PrintStream out) throws Exception {
        try (QueueManager till = open(directory, "till")) {
            for (String name : LEDGERS) {
                try (QueueManager ledger = open(directory, name)) {
                    ledger.ensureQueue("payments", QueueOptions.transactional());
                    ledger.machines().join(till.machines().invite());
                }
            }
            Shards shards = new Shards(LEDGERS.stream()
                    .map(name -> till.queue(name + "/private$/payments"))
                    .toList());

            try (QueueManager first = open(directory, LEDGERS.get(0));
                    QueueManager second = open(directory, LEDGERS.get(1))) {
                book(first);
                book(second);
                pay(shards);
                Waiting.until("two ledgers are done", () -> accountsDone() == accountsOutside(shards, LEDGERS.get(2)));
                out.println("With " + LEDGERS.get(2) + " off, " + accountsDone() + " of " + ACCOUNTS
                        + " accounts are booked.");

                try (QueueManager third = open(directory, LEDGERS.get(2))) {
                    book(third);
                    Waiting.until("every ledger is done", () -> accountsDone() == ACCOUNTS);
                    out.println("It is switched on, and books the rest.");
                }
            }
        }
        return audit();
    }

    private static QueueManager open(Path directory, String name) {
        return Embedded.open(directory.resolve(name), EmbeddedOptions.defaults().withName(name));
    }

    private static Stream<String> accounts() {
        return IntStream.range(0, ACCOUNTS).mapToObj(serial -> "account-" + serial);
    }

    private static void pay(Shards shards) {
        for (int number = 1; number <= PAYMENTS_EACH; number++) {
            for (String account : accounts().toList()) {
                shards.of(account).send(new Payment(account, number));
            }
        }
    }

    /** One listener for each queue keeps the order. It ends with its queue manager. */
    private void book(QueueManager ledger) {
        String name = ledger.status().name();
        ledger.queue("payments").listen((message, tx) -> {
            Payment payment = message.body(Payment.class);
            keepers.computeIfAbsent(payment.account(), any -> ConcurrentHashMap.newKeySet())
                    .add(name);
            booked.computeIfAbsent(payment.account(), any -> new CopyOnWriteArrayList<>())
                    .add(payment.number());
        });
    }

    private long accountsDone() {
        return booked.values().stream()
                .filter(numbers -> numbers.size() >= PAYMENTS_EACH)
                .count();
    }

    private static long accountsOutside(Shards shards, String ledger) {
        return accounts()
                .filter(account -> !shards.of(account).path().startsWith(ledger))
                .count();
    }

    private Audit audit() {
        Audit audit = new Audit();
        List<Integer> inOrder = IntStream.rangeClosed(1, PAYMENTS_EACH).boxed().toList();
        accounts().forEach(account -> {
            audit.compare("payments of " + account, inOrder, booked.get(account));
            audit.compare(
                    "ledgers of " + account,
                    1,
                    keepers.getOrDefault(account, Set.of()).size());
        });
        return audit;
    }
}
