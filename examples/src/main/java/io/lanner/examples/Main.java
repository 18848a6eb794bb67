package io.lanner.examples;

import io.lanner.examples.orders.OrdersExample;
import io.lanner.examples.purchasing.PurchasingExample;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the example that is named, in a temporary directory. The exit status is 0 only if its books balance. */
public final class Main {
    private static final int BALANCED = 0;
    private static final int UNBALANCED = 1;
    private static final int USAGE = 2;

    private Main() {}

    public static void main(String[] args) throws Exception {
        Map<String, Example> examples = Map.of("orders", new OrdersExample(), "purchasing", new PurchasingExample());
        Example example = args.length == 1 ? examples.get(args[0]) : null;
        if (example == null) {
            System.err.println("Name one example: orders or purchasing");
            System.exit(USAGE);
        } else {
            OneLineLog.install();
            System.exit(run(example, System.out));
        }
    }

    public static int run(Example example, PrintStream out) throws Exception {
        Path directory = Files.createTempDirectory("lanner-example-");
        try {
            List<String> discrepancies = example.run(directory, out).discrepancies();
            out.println(discrepancies.isEmpty() ? "The books balance." : "The books DO NOT balance.");
            discrepancies.forEach(discrepancy -> out.println("  " + discrepancy));
            return discrepancies.isEmpty() ? BALANCED : UNBALANCED;
        } finally {
            deleteTree(directory);
        }
    }

    private static void deleteTree(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
