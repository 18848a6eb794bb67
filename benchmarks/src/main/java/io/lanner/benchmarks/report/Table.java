package io.lanner.benchmarks.report;

import io.lanner.benchmarks.report.Target.Bound;
import io.lanner.benchmarks.report.Target.Figure;
import io.lanner.benchmarks.report.Target.Reference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the latest raw results against the targets, in Markdown. */
public final class Table {
    private static final String HEAD = """
            | Row | Lanner | Artemis | RabbitMQ | Compared with | Ratio | Target | Verdict |
            |---|--:|--:|--:|---|--:|---|---|
            """;

    private final Results results;

    public Table(Results results) {
        this.results = results;
    }

    public String markdown() {
        StringBuilder text = new StringBuilder(HEAD);
        for (Target target : Target.ALL) {
            if (results.latest().stream()
                    .anyMatch(line -> line.text("row").equals(target.figure().row()))) {
                text.append("| ").append(String.join(" | ", cells(target))).append(" |\n");
            }
        }
        value(Target.FLOOR)
                .ifPresent(floor -> text.append("\nThe floor (one round trip and one sync): ")
                        .append(format(floor))
                        .append("/s. Best synced bandwidth: ")
                        .append(value(Target.BANDWIDTH).map(Table::format).orElse("?"))
                        .append(" MiB/s.\n"));
        results.latest("interfaces", Target.LANNER)
                .filter(figures -> !figures.has(Fields.FAILED))
                .ifPresent(figures -> text.append(new InterfaceTable(figures).markdown()));
        return text.append(footnotes()).toString();
    }

    private List<String> cells(Target target) {
        List<String> cells = new ArrayList<>(List.of(target.title(), cell(Target.LANNER, target.figure())));
        Target.PEERS.forEach(peer -> cells.add(cell(peer, target.figure())));
        Optional<Double> ours = value(Target.LANNER, target.figure());
        Optional<Reference> best = best(target);
        Optional<Double> theirs = best.flatMap(this::value);
        cells.add(best.map(reference -> reference.title() + ": " + cell(reference.broker(), reference.figure()))
                .orElse(""));
        cells.add(ours.flatMap(us -> theirs.map(them -> String.format(Locale.ROOT, "%.2fx", us / them)))
                .orElse(""));
        cells.add(target.goal()
                + cappedGoal(target)
                        .map(goal -> ", or " + format(goal) + " by "
                                + target.cap().orElseThrow().limit().title())
                        .orElse(""));
        cells.add(verdict(target, ours, theirs));
        return cells;
    }

    private String verdict(Target target, Optional<Double> ours, Optional<Double> theirs) {
        if (ours.isEmpty()) {
            return results.latest(target.figure().row(), Target.LANNER).isPresent() ? "**failed**" : "not run";
        }
        if (cappedGoal(target).filter(goal -> ours.get() >= goal).isPresent()) {
            return "met";
        }
        boolean missed = theirs.isPresent() && !target.isMet(ours.get(), theirs.get());
        // A miss against one peer is a miss, while a pass needs them all.
        Stream<Reference> needed = missed ? target.cap().map(Target.Cap::limit).stream() : references(target);
        String absent = needed.filter(reference -> value(reference).isEmpty())
                .map(Reference::title)
                .collect(Collectors.joining(" and "));
        if (!absent.isEmpty()) {
            return "needs " + absent;
        }
        return missed ? "**missed**" : "met";
    }

    private Optional<Double> cappedGoal(Target target) {
        return target.cap().flatMap(cap -> value(cap.limit()).map(limit -> cap.share() * limit));
    }

    private Optional<Reference> best(Target target) {
        Comparator<Reference> byValue =
                Comparator.comparing(reference -> value(reference).orElseThrow());
        return references(target)
                .filter(reference -> value(reference).isPresent())
                .max(target.bound() == Bound.AT_LEAST ? byValue : byValue.reversed());
    }

    private static Stream<Reference> references(Target target) {
        Reference only = target.reference();
        return only != null
                ? Stream.of(only)
                : Target.PEERS.stream().map(peer -> new Reference(peer, peer, target.figure()));
    }

    private String footnotes() {
        StringBuilder text = new StringBuilder();
        TreeSet<String> settings = new TreeSet<>();
        for (Fields line : results.latest()) {
            if (line.has(Fields.FAILED)) {
                text.append("\n%s failed on %s: %s\n"
                        .formatted(
                                line.text("row"),
                                line.text("broker"),
                                line.text(Fields.FAILED).replace('_', ' ')));
            } else if (line.has("settings")) {
                settings.add(line.text("settings"));
            }
        }
        if (!settings.isEmpty()) {
            text.append(settings.size() == 1 ? "\nSettings: " : "\n**The rows were run with different settings:** ")
                    .append(String.join("; ", settings))
                    .append('\n');
        }
        return text.toString();
    }

    private String cell(String broker, Figure figure) {
        return value(broker, figure)
                .map(Table::format)
                .orElse(results.latest(figure.row(), broker).isPresent() ? "failed" : "");
    }

    private Optional<Double> value(Reference reference) {
        return value(reference.broker(), reference.figure());
    }

    private Optional<Double> value(String broker, Figure figure) {
        return results.latest(figure.row(), broker)
                .filter(line -> line.has(figure.field()))
                .map(line -> line.number(figure.field()));
    }

    static String format(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
    }
}
