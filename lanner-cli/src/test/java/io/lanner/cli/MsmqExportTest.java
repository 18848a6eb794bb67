package io.lanner.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lanner.Message;
import io.lanner.server.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs the export script under PowerShell 7 on the made-up machines of {@code src/test/msmq}, and imports what it wrote. The import scripts
 * call a program that records each command, and those are then run in this process, since a JVM for each would take half a minute.
 */
class MsmqExportTest {
    private static final Path SCRIPT =
            Path.of("..", "migration", "Export-Msmq.ps1").toAbsolutePath();
    private static final String FAR = "aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee";
    private static final String OWN = "11111111-2222-3333-4444-555555555555";
    private static final String AWKWARD = "-it's \"$(exit 9)\" `x` ’ %PATH% & * \\\r\n\\\" café 😀\\";

    @TempDir
    static Path temporary;

    private static Path exports;
    private static LocalServer server;
    private static Instant started;
    private static Instant exported;

    /** Not before all, where a missing PowerShell would not show as skipped tests. */
    @BeforeEach
    void exportAndImportOnce() throws IOException {
        if (server != null) {
            return;
        }
        exports = Files.createDirectories(temporary.resolve("it's $here"));
        String record = "steps=$1; shift; printf '%s\\0' \"$@\" '' >> \"$steps\"\n";
        String recorder = Tool.standIn(temporary.resolve("record"), record).toString();
        Tool.standIn(temporary.resolve("record.cmd"), record);

        ProcessBuilder powerShell = new ProcessBuilder(
                "pwsh",
                "-NoProfile",
                "-NonInteractive",
                "-File",
                "src/test/msmq/Export-StandIns.ps1",
                SCRIPT.toString(),
                exports.toString(),
                recorder);
        // One message's two times are the same 01:30 there, before and after the clocks go back.
        powerShell.environment().put("TZ", "America/New_York");
        powerShell.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
        started = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Tool.output(powerShell);
        exported = Instant.now();
        Tool.output("sh", exports + "/domain/import.sh", recorder, exports + "/sh.steps");

        server = new LocalServer(temporary.resolve("data"), Map.of(Setting.NAME, "shop"));
        runImportSteps();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void theScriptsAreAsciiAsWindowsPowerShellNeeds() throws IOException {
        assertThat(Files.readString(SCRIPT, US_ASCII)).isNotEmpty();
        assertThat(Files.readString(exports.resolve("domain/import.ps1"), US_ASCII))
                .isNotEmpty();
    }

    @Test
    void bothShellsGiveTheSameCommands() throws IOException {
        assertThat(log("import")).isEmpty();
        assertThat(steps("powershell")).isEqualTo(steps("sh"));
    }

    @Test
    void powerShellStopsAtAFailedStepAndGivesABatchFileNothingThatItWouldMisread() throws IOException {
        assertThat(log("failed-step")).contains("THROWN: This step failed");
        assertThat(log("batch-file")).contains("THROWN: cmd.exe would misread");
        assertThat(exports.resolve("batch-file.steps")).doesNotExist();
    }

    @Test
    void aMessageKeepsEveryProperty() {
        ObjectNode message = (ObjectNode) messages("orders").get(1);
        Instant sent = Instant.parse("2020-11-01T05:30:00Z");
        Instant expires = Instant.parse(message.remove("expiresTime").asString());
        long receiveMs = message.remove("timeToBeReceivedMs").asLong();

        assertThat(expires.minus(Duration.ofHours(1))).isBetween(started, exported);
        assertThat(sent.plusMillis(receiveMs)).isCloseTo(expires, within(1, ChronoUnit.SECONDS));
        assertThat(message.remove("timeToReachQueueMs").asLong()).isEqualTo(receiveMs - 3_000_000);
        assertThat(message.remove("label").asString()).isEqualTo(AWKWARD);
        assertThat(message).isEqualTo(json("""
                {"id": "FAR\\\\-17", "correlationId": "FAR\\\\9", "bodyBase64": "AP8K", "bodyType": 768,
                 "appSpecific": -3, "extensionBase64": "AQI=", "priority": 6, "express": true,
                 "responseQueue": "shop/private$/app_a.svc-2", "administrationQueue": "shop/Receipts",
                 "acknowledge": ["POSITIVE_RECEIVE", "NEGATIVE_ARRIVAL", "NEGATIVE_RECEIVE"],
                 "journal": true, "deadLetter": true, "trace": true, "signed": true, "encrypted": true,
                 "sentTime": "2020-11-01T05:30:00Z", "arrivedTime": "2020-11-01T06:30:00Z",
                 "sourceMachine": "till-1.example.com", "sender": "owner", "destination": "./private$/orders",
                 "headers": {"msmq-sender": "S-1-5-32-4294967295"}}"""));
    }

    @Test
    void whatMsmqLeavesUnsetStaysUnset() {
        assertThat(messages("orders").get(0)).isEqualTo(json("""
                {"id": "OWN\\\\3", "subqueue": "poison", "label": "poisoned", "body": "",
                 "sentTime": "2020-01-01T00:00:00Z", "arrivedTime": "2020-01-01T00:00:00Z",
                 "sourceMachine": "shop", "sender": "owner", "destination": "./private$/orders"}"""));
    }

    @Test
    void theLargestBodyArrivesWholeAndHalfACharacterDoesNotStopIt() {
        Message large = server.owner.queue("orders").browse().toList().get(1);
        byte[] body = new byte[4 << 20];
        body[body.length - 1] = 7;

        assertThat(large.bodyBytes()).isEqualTo(body);
        assertThat(large.label()).isEqualTo("half \uFFFD");
    }

    @Test
    void aCorrelationIdIsFoundInEitherCase() {
        assertThat(lanner("peek", "orders", "--json", "--correlation-id", "AAAAAAAA-BBBB-CCCC-DDDD-EEEEEEEEEEEE\\9"))
                .singleElement()
                .satisfies(message -> assertHas(message, "{\"id\": \"FAR\\\\-17\"}"));
    }

    @Test
    void transactionsKeepTheirBoundariesAndWhatExpiredOnTheWayIsADeadLetter() {
        List<JsonNode> payments = lanner("peek", "payments", "--all", "--json");

        assertThat(payments).hasSize(2);
        assertHas(payments.get(0), """
                {"transactionId": "OWN\\\\41", "firstInTransaction": true, "lastInTransaction": false, "priority": 0}""");
        assertHas(payments.get(1), """
                {"transactionId": "OWN\\\\41", "firstInTransaction": false, "lastInTransaction": true}""");
        assertThat(lanner("peek", "./xactdeadletter$", "--json", "--id", OWN + "\\7", "--timeout", "30s"))
                .singleElement()
                .satisfies(message -> assertHas(message, "{\"label\": \"out of time\"}"));
    }

    @Test
    void acknowledgmentsAndEveryKindOfAddressArrive() {
        List<JsonNode> receipts = messages("./Receipts");

        assertHas(receipts.get(0), "{\"acknowledgment\": \"RECEIVE\"}");
        assertHas(receipts.get(1), """
                {"acknowledgment": "OUTCOME_UNKNOWN", "headers": {"msmq-class": "0x8005"}}""");
        assertThat(receipts)
                .extracting(message -> message.get("responseQueue").asString())
                .containsExactly(
                        "10.0.0.7/private$/picks",
                        "FormatName:PRIVATE=" + FAR + "\\0000000d",
                        "FormatName:DIRECT=HTTP://depot/msmq/private$/web_new%20picks",
                        "FormatName:DIRECT=OS:east/private$/a_b,MULTICAST=234.1.1.1:8001");
    }

    @Test
    void journalsAndDeadLettersArrive() {
        assertHas(messages("./private$/orders/journal$").get(0), "{\"label\": \"received long ago\"}");
        assertThat(messages("./private$/payments/journal$")).hasSize(1);
        assertHas(messages("./journal$").get(0), "{\"destination\": \"depot/private$/picks\"}");
        assertHas(messages("./deadletter$").get(0), """
                {"failure": "RECEIVE_TIMEOUT", "destination": "shop/private$/empty"}""");
        assertThat(messages("./xactdeadletter$")).anySatisfy(message -> assertHas(message, """
                {"failure": "OUTCOME_UNKNOWN", "reason": "MSMQ gave it the class 0x8009", "encrypted": true}"""));
    }

    @Test
    void queuesKeepTheirSettingsAlsoThoseThatTheirMessagesBreak() {
        JsonNode orders = settings("orders");

        assertThat(orders.get("label").asString()).isEqualTo(AWKWARD);
        assertHas(orders, """
                {"transactional": false, "quota": 1024, "journal": true, "journalQuota": 2097152, "category": "FAR",
                 "basePriority": -5, "authenticate": true, "privacy": "body"}""");
        assertHas(settings("payments"), """
                {"transactional": true, "label": "", "quota": null, "journal": false, "journalQuota": null,
                 "authenticate": false, "privacy": "none"}""");
        assertHas(settings("./Receipts"), "{\"label\": \" --quota\", \"privacy\": \"optional\"}");
        assertHas(settings("empty"), "{\"count\": 0}");
        assertThat(server.owner.exists("unwanted")).isFalse();
    }

    @Test
    void awkwardNamesStayTextAndApart() throws IOException {
        Map.of(
                        "app_a.svc", "app_a.svc",
                        "app_a.svc-2", "app/a.svc",
                        ".._nul_", "../nul\n",
                        "-it's $(exit 9) ’é", "-it's $(exit 9) ’é")
                .forEach((name, nameInMsmq) -> assertThat(messages("./private$/" + name))
                        .extracting(message -> message.get("label").asString())
                        .containsExactly(nameInMsmq));
        assertThat(files("domain")).allMatch(name -> name.matches("[a-z0-9][a-z0-9.-]*"));
    }

    @Test
    void theNotesSayWhatWasNotKept() {
        assertThat(exports.resolve("domain/notes.txt"))
                .content()
                .contains("access lists", "multicast", "app_a.svc-2", "U+FFFD", "PRIVATE=" + FAR, "ciphertext")
                .contains("quota of 0 KiB", "' --quota'", "deadletter$: MSMQ gave no count");
        assertThat(exports.resolve("uncounted/notes.txt")).content().contains("Counts were not checked");
    }

    @Test
    void importingAgainAddsNothing() throws IOException {
        List<JsonNode> before = messages("orders");

        assertThat(runImportSteps())
                .filteredOn(line -> line.startsWith("imported"))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("imported 0 "));
        assertThat(messages("orders")).isEqualTo(before);
    }

    @Test
    void inAWorkgroupOtherMachinesGoByTheirGuids() throws IOException {
        assertThat(files("workgroup")).containsExactly("0001-mixed.jsonl", "import.ps1", "import.sh", "notes.txt");
        server.owner.createQueue("mixed");
        new Run(server.data, "import", "mixed", exports + "/workgroup/0001-mixed.jsonl").ok();

        assertThat(messages("mixed"))
                .extracting(message -> message.get("sourceMachine").asString())
                .containsExactly("old-shop", FAR);
    }

    @Test
    void aQueueThatCannotBeReadWholeIsNamedAndLeavesNoFile() throws IOException {
        assertThat(log("busy"))
                .contains(
                        "locked: MSMQ counts 2 messages and 1 can be read",
                        "subqueued: MSMQ counts 1 messages and 0 can be read",
                        "uncounted: MSMQ gave no count",
                        "unreadable: cannot read message",
                        "unsettled: no setting",
                        "growing: it changed",
                        "swapped: it changed",
                        "lost-cursor: IllegalCursorAction",
                        "THROWN: The export is incomplete");
        assertThat(files("busy")).containsExactly("0001-calm.jsonl");
    }

    @Test
    void aDoubtfulStartIsRefused() throws IOException {
        assertThat(log("occupied")).contains("THROWN", "is not empty");
        assertThat(log("misspelt")).contains("THROWN: There is no queue mixed");
        assertThat(log("no-directory")).contains("THROWN: Cannot list the public queues");
    }

    private static List<String> runImportSteps() throws IOException {
        return steps("sh").stream()
                .map(step -> new Run(server.data, step.toArray(String[]::new)).ok())
                .toList();
    }

    private static List<List<String>> steps(String shell) throws IOException {
        return Stream.of(Files.readString(exports.resolve(shell + ".steps")).split("\0\0"))
                .map(step -> List.of(step.split("\0")))
                .toList();
    }

    private static String log(String name) throws IOException {
        return Files.readString(exports.resolve(name + ".log"));
    }

    private static List<String> files(String directory) throws IOException {
        try (Stream<Path> files = Files.list(exports.resolve(directory))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static List<JsonNode> lanner(String... arguments) {
        return new Run(server.data, arguments).result().succeeded().json();
    }

    private static List<JsonNode> messages(String queue) {
        return lanner("export", queue, "-");
    }

    private static JsonNode settings(String queue) {
        return lanner("queue", "show", queue, "--json").get(0);
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace("FAR", FAR).replace("OWN\\", OWN + "\\"));
    }

    private static void assertHas(JsonNode actual, String fields) {
        assertThat(actual.properties()).containsAll(json(fields).properties());
    }
}
