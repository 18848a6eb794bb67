package io.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
            prot = 1             | no setting 'prot'; the nearest is 'port'
            port = 70000         | '70000' is not a port
            http_port = 1        | the nearest is 'http-port'
            amqp-port = 'off'    | 'off' is not a port; use a number from 0 to 65535, or none
            port = 'none'        | 'none' is not a port
            port = [1, 2]        | 'port' takes one text or number
            quota = 'lots'       | 'lots' is not a size
            quota = 5GiB         | line 1
            name = 'a/b'         | name in
            [server]             | no section [server]
            port = 1\\nPort = 2  | set twice
            """)
    void aMistakeInTheFileIsNamed(String content, String complaint) throws IOException {
        write(content.replace("\\n", "\n"));

        assertThatThrownBy(() -> resolve(Map.of(), Map.of()))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("lanner.toml", complaint)
                .hasMessageNotContaining("\n");
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        Files.writeString(data.resolve("lanner.toml"), "port = 0", UTF_16);

        assertThatThrownBy(() -> resolve(Map.of(), Map.of())).hasMessageContaining("save it as UTF-8");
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
