package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayPortsTest extends SpawningTest {
    @Test
    void eachGatewayAnswersOnThePortThatItWasGiven() throws Exception {
        List<Integer> ports = twoFreePorts();
        Files.writeString(data.resolve("lanner.toml"), "http-port = 'none'\namqp-port = " + ports.get(0));

        serve("--http-port", ports.get(1).toString());

        Gateways server = new Gateways(data);
        assertThat(List.of(server.amqpPort(), server.httpPort())).isEqualTo(ports);
        assertThat(server.call("GET", "/api/queue?queue=q", "").statusCode()).isEqualTo(200);
        try (Connection connection = server.jms()) {
            assertThat(connection.createSession().createTemporaryQueue().getQueueName())
                    .contains("temporary-");
        }
    }

    @Test
    void withBothTurnedOffThereIsNoOtherPort() throws IOException {
        Files.writeString(data.resolve("lanner.toml"), "http-port = 'none'\namqp-port = 0");

        serve("--amqp-port", "none", "--bind", "0.0.0.0");

        assertThat(new Gateways(data).endpoints.propertyNames()).containsExactly("host", "port");
        assertThat(data.resolve("tls.crt")).as("for the native port").exists();
        assertThat(new Run(data, "status").ok()).contains("running since");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--http-port", "--amqp-port"})
    void aPortInUseIsNamedWithItsFlagAndTheDirectoryIsLetGo(String flag) throws IOException {
        try (ServerSocket taken = listen()) {
            String port = Integer.toString(taken.getLocalPort());

            new Run(data, "serve", "--port", "0", flag, port).fails(1, "cannot listen on", port, flag);
        }

        assertThat(data.resolve("endpoints.json")).doesNotExist();
        assertThat(new Run(data, "queue", "exists", "q").ok()).isEqualTo("true\n");
    }

    @Test
    void twoServersNeedOnlyADirectoryAndAPortEach() throws Exception {
        List<Integer> ports = twoFreePorts();
        Path other = temporary.resolve("other");

        ready(Run.process(data, "serve", "--port", ports.get(0).toString()));
        ready(Run.process(other, "serve", "--port", ports.get(1).toString()));

        assertThat(new Gateways(data).call("GET", "/api/queue?queue=q", "").statusCode())
                .isEqualTo(200);
        assertThat(new Gateways(other).call("GET", "/api/queue?queue=q", "").statusCode())
                .isEqualTo(404);
    }

    private static List<Integer> twoFreePorts() throws IOException {
        try (ServerSocket one = listen();
                ServerSocket other = listen()) {
            return List.of(one.getLocalPort(), other.getLocalPort());
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
