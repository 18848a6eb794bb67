package io.lanner.cli.data;

import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Table;
import io.lanner.core.DataReport;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import tools.jackson.core.JsonGenerator;

/** Prints what a check or a salvage found. */
final class Reports {
    private Reports() {}

    static void print(DataReport report, boolean asJson, Output out) throws IOException {
        if (asJson) {
            JsonLines.write(out, json -> write(report, json));
        } else {
            print(report, out);
        }
        out.flush();
    }

    private static void print(DataReport report, Output out) throws IOException {
        Table table = new Table().row("QUEUE", "WHOLE", "LOST");
        report.queues().forEach(queue -> table.row(queue.path(), queue.whole(), queue.lost()));
        table.print(out);
        for (String damage : report.damage()) {
            out.line(Table.printable(damage));
        }
        if (report.unplaced() > 0) {
            out.line("the queue of " + Progress.count(report.unplaced(), "whole message")
                    + " is no longer known; salvage puts them in the queue 'salvaged'."
                    + " Some may have been received already, or never committed");
        }
        if (report.isWhole()) {
            out.line("no damage found");
        }
    }

    private static void write(DataReport report, JsonGenerator json) {
        json.writeBooleanProperty("whole", report.isWhole()).writeArrayPropertyStart("damage");
        report.damage().forEach(json::writeString);
        json.writeEndArray().writeArrayPropertyStart("queues");
        for (DataReport.Queue queue : report.queues()) {
            json.writeStartObject()
                    .writeStringProperty("path", queue.path())
                    .writeNumberProperty("whole", queue.whole())
                    .writeNumberProperty("lost", queue.lost())
                    .writeEndObject();
        }
        json.writeEndArray().writeNumberProperty("unplaced", report.unplaced());
    }
}
