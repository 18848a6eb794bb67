package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.client.Endpoints;
import io.lanner.core.ErrorCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CredentialTest extends Proxied {
    @Test
    void theTokenNeverCrossesTheWire() throws IOException {
        String token = Files.readString(data.resolve("owner.token")).strip();

        orders.send("in the clear");

        assertThat(proxy.traffic())
                .contains("in the clear")
                .doesNotContain(token.substring(0, 16))
                .doesNotContain(new String(HexFormat.of().parseHex(token, 0, 16), ISO_8859_1));
    }

    @Test
    void aWrongPasswordIsRefusedAndShownToNobody() {
        ConnectOptions wrong = ConnectOptions.defaults().withCredential("owner", "not the token");

        assertThat(assertFails(ErrorCode.ACCESS_DENIED, () -> QueueManager.connect(proxy.url(), wrong)))
                .hasMessageNotContaining("not the token");
        assertThat(proxy.traffic()).doesNotContain("not the token");
        assertThat(manager.exists("orders")).isTrue();
    }

    @Test
    void anUnknownUserOrNoPasswordIsRefused() throws IOException {
        String token = Files.readString(data.resolve("owner.token")).strip();

        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> QueueManager.connect(
                        proxy.url(), ConnectOptions.defaults().withCredential("guest", token)));
        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> QueueManager.connect(
                        proxy.url(), ConnectOptions.defaults().withCredential("owner", "")));
    }

    @Test
    void aUrlWithAPasswordInItIsRefusedWithoutRepeatingIt() {
        URI url = URI.create("lanner://owner:hunter2@" + proxy.url().getAuthority());

        assertThat(assertFails(ErrorCode.INVALID_PARAMETER, () -> QueueManager.connect(url)))
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aLocalClientRefusesAQueueManagerThatAnswersThroughAnotherPort() throws IOException {
        Files.writeString(
                data.resolve("endpoints.json"),
                Endpoints.toJson(
                        new InetSocketAddress(
                                InetAddress.getLoopbackAddress(), proxy.url().getPort()),
                        Map.of()));

        assertFails(ErrorCode.ACCESS_DENIED, () -> QueueManager.connect(data));
    }
}
