package io.lanner.examples;

import io.lanner.examples.email.Email;
import io.lanner.examples.orders.OrdersExample;
import io.lanner.examples.purchasing.PurchasingExample;
import io.lanner.examples.shards.ShardsExample;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** Runs the example that is named. A story runs in a temporary directory, and exits with 0 only if its books balance. */
public final class Main {
    private static final int BALANCED = 0;
    private static final int UNBALANCED = 1;
    private static final int USAGE = 2;

    private Main() {}

    public static void main(String[] args) throws Exception {
        OneLineLog.install();
        if (args.length > 0 && args[0].equals("email")) {
            System.exit(Email.run(List.of(args).subList(1, args.length)));
        }
        Map<String, Example> examples = Map.of(
                "orders", new OrdersExample(), "purchasing", new PurchasingExample(), "shards", new ShardsExample());
        Example example = args.length == 1 ? examples.get(args[0]) : null;
        if (example == null) {
            System.err.println("Name one example: email, orders, purchasing or shards");
            System.exit(USAGE);
        } else {
            System.exit(run(example, System.out));
        }
    }

    public static int run(Example example, PrintStream out) throws Exception {
        try (Scratch scratch = Scratch.create()) {
            List<String> discrepancies = example.run(scratch.directory(), out).discrepancies();
            out.println(discrepancies.isEmpty() ? "The books balance." : "The books DO NOT balance.");
            discrepancies.forEach(discrepancy -> out.println("  " + discrepancy));
            return discrepancies.isEmpty() ? BALANCED : UNBALANCED;
        }
    }
}
