package io.lanner.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.server.Server;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayTlsTest extends SpawningTest {
    private static final String EVERYWHERE = "0.0.0.0";

    private Path certificateFile;
    private Path keyFile;
    private Credential root;
    private Credential authority;

    @BeforeEach
    void makeAuthorities() throws Exception {
        certificateFile = data.resolve("tls.crt");
        keyFile = data.resolve("tls.key");
        root = Credential.root();
        authority = root.issueAuthority();
    }

    @Test
    void offLoopbackBothGatewaysRefusePlainTextAndTakeTlsWithACertificateThatLasts() throws Exception {
        Process first = serve("--bind", EVERYWHERE, "--amqp-port", "0");
        String host = ownAddress();
        Gateways plain = new Gateways(data, host, null);
        String made = Files.readString(certificateFile);

        assertThatThrownBy(() -> plain.call("POST", "/api/messages?queue=q", "plain"))
                .isInstanceOf(IOException.class);
        assertThatThrownBy(plain::jms).isInstanceOf(JMSException.class);
        checkRoundTrip(new Gateways(data, host, Gateways.trusting(certificateFile)));

        kill(first);
        try (Server second = startHere()) {
            assertThat(second.ports()).hasSize(2);
            assertThat(certificateFile).hasContent(made);
        }
    }

    @ParameterizedTest
    @CsvSource({"RSA, false", "RSA, true", "EC, false", "EC, true", "Ed25519, false"})
    void anOperatorsChainIsServedToClientsThatKnowOnlyItsRoot(String algorithm, boolean olderForm) throws Exception {
        Credential own = authority.issue(algorithm);
        Files.writeString(certificateFile, own.certificatePem() + authority.certificatePem());
        Files.writeString(keyFile, olderForm ? own.olderKeyPem() : own.keyPem());

        checkOperatorsFiles();
    }

    @Test
    void oneFileWithEverythingInItMayServeAsBothHoweverItWasSaved() throws Exception {
        Credential own = authority.issue("EC");
        String all = own.keyPem() + "subject=Café\n" + own.certificatePem() + authority.certificatePem();
        Files.writeString(certificateFile, all.indent(2).replace("\n", "\r\n"), ISO_8859_1);
        Files.writeString(keyFile, "\uFEFF" + all);

        checkOperatorsFiles();
    }

    @Test
    void aKeyThatDoesNotFitIsNamed() throws Exception {
        Credential own = authority.issue("EC");
        String chain = own.certificatePem() + authority.certificatePem();
        byte[] sealed = new EncryptedPrivateKeyInfo(
                        new AlgorithmIdentifier(PKCSObjectIdentifiers.id_PBES2), new byte[64])
                .getEncoded();

        checkRefused(chain, authority.issue("EC").keyPem(), "tls.key is not the key of the first certificate");
        checkRefused(chain, authority.issue("RSA").keyPem(), "tls.key is not the key of the first certificate");
        checkRefused(chain, Credential.pem("ENCRYPTED PRIVATE KEY", sealed), "tls.key has a password");
        checkRefused(chain, Credential.pem("OPENSSH PRIVATE KEY", sealed), "tls.key is damaged or of an unknown kind");
        checkRefused(chain, own.keyPem().substring(0, 60), "tls.key is damaged");
        checkRefused(chain, chain, "tls.key has no private key");
    }

    @Test
    void aCertificateThatDoesNotFitIsNamed() throws Exception {
        Credential own = authority.issue("EC");
        String key = own.keyPem();

        checkRefused(authority.certificatePem() + own.certificatePem(), key, "first certificate", "CN=intermediate");
        checkRefused(own.certificatePem() + root.certificatePem(), key, "certificate 2 in tls.crt is not the issuer");
        checkRefused(own.certificatePem().replace("MII", "M?I"), key, "tls.crt is damaged");
        checkRefused("", key, "tls.crt has no certificate");
    }

    @Test
    void oneFileWithoutTheOtherIsLeftAsItIs() throws Exception {
        Files.writeString(keyFile, root.keyPem());
        checkStartFails("tls.crt is missing");
        assertThat(keyFile).hasContent(root.keyPem());

        Files.delete(keyFile);
        Files.writeString(certificateFile, root.certificatePem());
        checkStartFails("tls.key is missing");
        assertThat(certificateFile).hasContent(root.certificatePem());
    }

    private void checkOperatorsFiles() throws Exception {
        Path trusted = Files.writeString(temporary.resolve("root.crt"), root.certificatePem());
        try (Server server = startHere()) {
            assertThat(server.ports()).hasSize(2);
            checkRoundTrip(new Gateways(data, "127.0.0.1", Gateways.trusting(trusted)));
        }
    }

    /** In this process, which is many times quicker. */
    private Server startHere() {
        Map<Setting, String> flags = Map.of(Setting.BIND, EVERYWHERE, Setting.PORT, "0", Setting.AMQP_PORT, "0");
        return Server.start(data, Settings.resolve(data, flags, Map.of(), Optional.empty()), Map.of());
    }

    private void checkRefused(String certificate, String key, String... complaints) throws IOException {
        Files.writeString(certificateFile, certificate);
        Files.writeString(keyFile, key);
        checkStartFails(complaints);
    }

    private void checkStartFails(String... complaints) {
        new Run(data, "serve", "--port", "0", "--bind", EVERYWHERE).fails(1, complaints);
    }

    private static void checkRoundTrip(Gateways server) throws Exception {
        try (Connection connection = server.jms()) {
            Session session = connection.createSession();
            session.createProducer(session.createQueue("q")).send(session.createTextMessage("secret"));
        }
        assertThat(server.call("POST", "/api/receive?queue=q", "").body()).isEqualTo("secret");
    }

    /** Loopback on a machine that has no other, where the wildcard takes TLS all the same. */
    private static String ownAddress() throws SocketException {
        for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
            for (InetAddress address : each.inetAddresses().toList()) {
                if (each.isUp()
                        && address instanceof Inet4Address
                        && !each.isLoopback()
                        && !address.isLinkLocalAddress()) {
                    return address.getHostAddress();
                }
            }
        }
        return "127.0.0.1";
    }
}
