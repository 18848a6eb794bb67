package io.lanner.benchmarks.report;

import io.lanner.benchmarks.wide.Feature;
import io.lanner.benchmarks.wide.Interfaces;
import io.lanner.benchmarks.wide.Shape;

/** Every feature through every interface, in Markdown: µs at the usual scale and at ten times that, in bold if that more than doubles it. */
record InterfaceTable(Fields figures) {
    String markdown() {
        StringBuilder text = new StringBuilder("\n| µs, as usual → at ten times that | "
                + String.join(" | ", Interfaces.NAMES) + " |\n|---|" + "--:|".repeat(Interfaces.NAMES.size()) + "\n");
        for (Shape shape : Shape.values()) {
            text.append("| *")
                    .append(shape.title)
                    .append("* |")
                    .append(" |".repeat(Interfaces.NAMES.size()))
                    .append('\n');
            for (Feature feature : Feature.values()) {
                if (feature.appliesTo(shape)) {
                    text.append("| ").append(feature.title).append(" |");
                    Interfaces.NAMES.forEach(door ->
                            text.append(' ').append(cell(door, shape, feature)).append(" |"));
                    text.append('\n');
                }
            }
        }
        return text.toString();
    }

    private String cell(String door, Shape shape, Feature feature) {
        String usualField = Interfaces.field(door, shape, feature, Interfaces.USUAL);
        if (!figures.has(usualField)) {
            return "";
        }
        double usual = figures.number(usualField);
        double tenfold = figures.number(Interfaces.field(door, shape, feature, Interfaces.TENFOLD));
        String both = Table.format(usual) + " → " + Table.format(tenfold);
        return tenfold > 2 * usual ? "**" + both + "**" : both;
    }
}
