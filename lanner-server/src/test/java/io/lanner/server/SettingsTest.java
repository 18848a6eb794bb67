package io.lanner.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Map<Setting, String> ANY_PORT = Map.of(Setting.PORT, "0");

    @TempDir
    Path data;

    @Test
    void aFlagOverridesAVariableAndAVariableTheFile() throws IOException {
        write("name = 'from-file'");
        Map<String, String> variables = Map.of("LANNER_NAME", "from-variable");

        assertThat(nameOfServer(ANY_PORT, Map.of("LANNER_NAME", ""))).isEqualTo("from-file");
        assertThat(nameOfServer(ANY_PORT, variables)).isEqualTo("from-variable");
        assertThat(nameOfServer(Map.of(Setting.PORT, "0", Setting.NAME, "from-flag"), variables))
                .isEqualTo("from-flag");
    }

    @Test
    void httpIsOnAndAmqpOffUnlessToldOtherwise() {
        ServerOptions standard = resolve(Map.of(), Map.of());
        ServerOptions told = resolve(Map.of(), Map.of("LANNER_HTTP_PORT", "None", "LANNER_AMQP_PORT", "5672"));

        assertThat(standard.httpPort()).contains(18080);
        assertThat(standard.amqpPort()).isEmpty();
        assertThat(resolve(ANY_PORT, Map.of()).httpPort()).contains(0);
        assertThat(told.httpPort()).isEmpty();
        assertThat(told.amqpPort()).contains(5672);
    }

    @Test
    void httpHostsAreBareNames() {
        assertThat(resolve(Map.of(), Map.of()).httpHosts()).isEmpty();
        assertThat(resolve(Map.of(Setting.HTTP_HOSTS, "MQ.example.com, 10.0.0.7,[::1]"), Map.of())
                        .httpHosts())
                .containsExactly("mq.example.com", "10.0.0.7", "[::1]");
        for (String wrong : new String[] {"https://mq", "mq:443", "mq/", "*", "a,,b", "a b"}) {
            assertThatThrownBy(() -> resolve(Map.of(Setting.HTTP_HOSTS, wrong), Map.of()))
                    .hasMessageContainingAll("--http-hosts", "is not a host name");
        }
    }

    @Test
    void aFileSavedOnWindowsIsRead() throws IOException {
        write("\uFEFF# Settings\r\nName = \"depot\"\r\nPORT = 0\r\nquota = \"1 kib\"\r\n");

        try (Server server = Server.start(data, resolve(Map.of(), Map.of()), Map.of());
                QueueManager manager = server.host().connect()) {
            assertThat(server.host().name()).isEqualTo("depot");
            assertThatThrownBy(() -> manager.createQueue("q").send(new byte[2048]))
                    .isInstanceOfSatisfying(
                            MessageQueueException.class,
                            e -> assertThat(e.code()).isEqualTo(ErrorCode.MACHINE_QUOTA_EXCEEDED));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prot = 1                         | 3 | no setting 'prot'; the nearest is 'port'
            http_port = 1                    | 3 | the nearest is 'http-port'
            http.port = 1                    | 3 | no setting 'http.port'; the nearest is 'http-port'
            port = 70000                     | 3 | port: '70000' is not a port
            amqp-port = 'off'                | 3 | 'off' is not a port; use a number from 0 to 65535, or none
            port = 'none'                    | 3 | 'none' is not a port
            quota = 'lots'                   | 3 | 'lots' is not a size
            name = 'a/b'                     | 3 | name:
            bind = ''                        | 3 | bind: the text is empty
            log-size = 10                    | 3 | with a unit
            log-files = -1                   | 3 | from 0 to 1000
            stop-timeout = 90                | 3 | '90' is not a duration
            port = [1, 2]                    | 3 | 'port' takes one text or whole number
            port = true                      | 3 | takes one text or whole number
            port = {}                        | 3 | takes one text or whole number
            name = 1.10                      | 3 | put text in quotes
            http-hosts = ['a', false]        | 3 | takes a list of texts
            http-hosts = []                  | 3 | empty list
            quota = 5GiB                     | 3 | with text in quotes
            name = 'open                     | 3 | with text in quotes
            port: 1                          | 3 | one setting a line
            http-hosts = [~'a',~b~]          | 5 | with text in quotes
            http-hosts = [~'a',              | 3 | one setting a line
            http-hosts = [~'a',~]~prot = 1   | 6 | no setting 'prot'
            [server]                         | 3 | no section [server]
            [[server]]                       | 3 | no section [server]
            port = 1~port = 2                | 4 | set twice, here and on line 3
            port = 1~~Port = 2               | 5 | set twice, here and on line 3
            port = 1~tls-key = 'k'           | 4 | tls-key needs tls-certificate as well
            tls-certificate = "C:\\temp\\new" | 3 | put a path in single quotes
            tls-certificate = "C:\\Users\\me" | 3 | put a path in single quotes
            name = \u201Cdepot\u201D         | 3 | curly quotes
            port\u00A0= 1                    | 3 | no-break space
            """)
    void aMistakeInTheFileIsNamedWithItsLine(String content, int line, String complaint) throws IOException {
        write("# Settings\r\n\r\n" + content.replace("~", "\r\n"));

        assertThatThrownBy(() -> resolve(Map.of(), Map.of()))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("lanner.toml, line " + line + ": ", complaint)
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void everyEncodingWithAByteOrderMarkMeansTheSame(String encoding) throws IOException {
        String text = "\uFEFF\r\nTLS-Certificate = 'certs\\new.pem' # Ours\r\nhttp-hosts = [\r\n\t'a', # One\r\n'b']";
        Files.writeString(data.resolve("lanner.toml"), text, Charset.forName(encoding));

        ServerOptions options = resolve(Map.of(), Map.of());

        assertThat(options.tls().orElseThrow().certificate()).isEqualTo(data.resolve("certs\\new.pem"));
        assertThat(options.httpHosts()).containsExactly("a", "b");
    }

    @Test
    void bytesThatAreNotTextMatterOnlyInASetting() throws IOException {
        Path file = Files.writeString(data.resolve("lanner.toml"), "# Caf\u00E9\namqp-port = 1 # \u00E9\n", ISO_8859_1);
        assertThat(resolve(Map.of(), Map.of()).amqpPort()).contains(1);

        // As Windows PowerShell's >> adds it.
        Files.writeString(file, "port = 2\r\n", UTF_16LE, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> resolve(Map.of(), Map.of())).hasMessageContainingAll("line 3", "as UTF-8");

        Files.writeString(file, "\ntls-certificate = 'caf\u00E9'", ISO_8859_1);
        assertThatThrownBy(() -> resolve(Map.of(), Map.of())).hasMessageContainingAll("line 2", "as UTF-8");
    }

    @Test
    void theManualHasEverySettingAndItsExampleIsRead() throws IOException {
        String manual = Files.readString(Path.of("..", "docs", "settings.md"));
        write(manual.replaceFirst("(?s).*?```toml\n(.*?)```.*", "$1"));

        assertThat(Setting.values()).allSatisfy(setting -> assertThat(manual).contains("| `" + setting.key() + "` |"));
        assertThat(resolve(Map.of(), Map.of()).amqpPort()).contains(5671);
    }

    @Test
    void aMistypedVariableIsNamedAndOtherCommandsVariablesAreLeftAlone() {
        assertThatThrownBy(() -> resolve(ANY_PORT, Map.of("LANNER_QOUTA", "1G")))
                .hasMessage("there is no setting LANNER_QOUTA; the nearest is LANNER_QUOTA");
        assertThat(nameOfServer(ANY_PORT, Map.of("LANNER_DATA", "x", "LANNER_ID", "x", "lanner_name", "depot")))
                .isEqualTo("depot");
    }

    private void write(String content) throws IOException {
        Files.writeString(data.resolve("lanner.toml"), content);
    }

    private ServerOptions resolve(Map<Setting, String> flags, Map<String, String> variables) {
        return Settings.resolve(data, flags, variables, Optional.empty());
    }

    private String nameOfServer(Map<Setting, String> flags, Map<String, String> variables) {
        try (Server server = Server.start(data, resolve(flags, variables), Map.of())) {
            return server.host().name();
        }
    }
}
