package io.lanner.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
    @TempDir
    Path directory;

    private Results results() throws IOException {
        return new Results(directory.resolve("raw.txt"));
    }

    private void keep(String row, String broker, String figures) throws IOException {
        results().add(row, broker, Fields.parse(figures));
    }

    private void keepAll(String row, String lanner, String artemis, String rabbitmq) throws IOException {
        keep(row, "lanner", lanner);
        keep(row, "artemis", artemis);
        keep(row, "rabbitmq", rabbitmq);
    }

    private String line(String title) throws IOException {
        return new Table(results())
                .markdown()
                .lines()
                .filter(line -> line.startsWith("| " + title))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aRateIsJudgedAgainstTheFastestPeer() throws IOException {
        keepAll("W3", "rate=5000", "rate=900", "rate=1000");
        keepAll("W6", "rate=5900", "rate=1000", "rate=900");
        assertThat(line("W3")).endsWith("| rabbitmq: 1,000 | 5.00x | ≥ 5x | met |");
        assertThat(line("W6")).endsWith("| artemis: 1,000 | 5.90x | ≥ 6x | **missed** |");
    }

    @Test
    void aCostIsJudgedAgainstTheCheapestPeerForEachFigure() throws IOException {
        keepAll("W7", "p50Us=200 p99Us=600", "p50Us=400 p99Us=2000", "p50Us=500 p99Us=1000");
        assertThat(line("W7 latency p50")).endsWith("| artemis: 400 | 0.50x | ≤ 0.5x | met |");
        assertThat(line("W7 latency p99")).endsWith("| rabbitmq: 1,000 | 0.60x | ≤ 0.5x | **missed** |");
    }

    @Test
    void w1NeedsTheLesserOfTwiceThePeerAndMostOfTheFloor() throws IOException {
        keepAll("W1", "rate=7300", "rate=4000", "rate=3000");
        assertThat(line("W1")).endsWith("| needs the floor |");
        keep("limits", "machine", "floor=9000");
        assertThat(line("W1")).endsWith("or 7,200 by the floor | met |");
        keep("limits", "machine", "floor=20000");
        assertThat(line("W1")).endsWith("| **missed** |");
        keep("W1", "lanner", "rate=8000");
        assertThat(line("W1")).endsWith("| met |");
    }

    @Test
    void nothingIsMetWhileAPeerIsMissing() throws IOException {
        keepAll("W3", "rate=9000", "failed=crashed", "rate=1000");
        assertThat(line("W3")).endsWith("| needs artemis |");
    }

    @Test
    void aFailedRerunReplacesTheEarlierResult() throws IOException {
        keepAll("W3", "rate=9000", "rate=1000", "rate=1000");
        keep("W3", "lanner", "failed=lost");
        assertThat(line("W3")).endsWith("| **failed** |");
    }

    @Test
    void theCommandLineIsJudgedAgainstLannersOwnRate() throws IOException {
        keepAll("W3", "rate=1000", "rate=100", "rate=100");
        keep("cli", "lanner", "sendRate=750 receiveRate=650");
        assertThat(line("`send --lines`")).endsWith("| met |");
        assertThat(line("`receive --all`")).endsWith("| **missed** |");
    }
}
