package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.Attribute;
import com.unboundid.ldap.sdk.OperationType;
import com.unboundid.ldap.sdk.RDN;
import io.lanner.core.Rights;
import io.lanner.server.Setting;
import jakarta.jms.Connection;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a real LDAP server in this process. */
class LdapTest {
    private static final String BASE = "dc=example,dc=com";
    private static final String SEARCHER = "cn=searcher," + BASE;
    private static final String TILLS = "cn=Tills\\, North," + BASE;
    private static final List<String> AWKWARD =
            List.of("a*", "*", "bob)(uid=*", "(x)", "back\\slash", "a/b", "o'neil, jr.", "\\2a", "zoë");

    @TempDir
    Path temporary;

    private InMemoryDirectoryServer directory;
    private Credential authority;
    private LocalServer server;

    @BeforeEach
    void startDirectory() throws Exception {
        authority = Credential.root();
        SSLContext tls = authority.issue("EC").context(authority);
        InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(BASE);
        config.setSchema(null);
        config.addAdditionalBindCredentials(SEARCHER, "searcher's secret");
        config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPSConfig(
                        "ldaps", loopback, 0, tls.getServerSocketFactory(), tls.getSocketFactory()),
                InMemoryListenerConfig.createLDAPConfig("ldap", loopback, 0, tls.getSocketFactory()),
                InMemoryListenerConfig.createLDAPConfig("plain", loopback, 0, null));
        directory = new InMemoryDirectoryServer(config);
        directory.add(BASE, new Attribute("objectClass", "domain"));
        List<String> members = new ArrayList<>(List.of(person("uid", "alice")));
        for (String name : AWKWARD) {
            members.add(person("uid", name));
        }
        person("uid", "outsider");
        directory.add(
                "cn=nested," + BASE,
                new Attribute(
                        "member",
                        person("sAMAccountName", "Carol", new Attribute("userPrincipalName", "carol@example.com"))));
        members.addAll(List.of(
                "cn=nested," + BASE, person("sAMAccountName", "gone", new Attribute("userAccountControl", "514"))));
        directory.add(TILLS, new Attribute("member", members));
        directory.startListening();
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
        directory.close();
    }

    private String person(String attribute, String name, Attribute... more) throws Exception {
        String entry = new RDN("cn", name) + "," + BASE;
        directory.add(
                entry,
                Stream.concat(
                                Stream.of(new Attribute(attribute, name), new Attribute("userPassword", "pw " + name)),
                                Stream.of(more))
                        .toList());
        return entry;
    }

    private void serve(String url, Credential trusted) throws IOException {
        server = new LocalServer(
                temporary.resolve("data"),
                Map.of(
                        Setting.LDAP_URL, url,
                        Setting.LDAP_BASE, BASE,
                        Setting.LDAP_SEARCHER, SEARCHER,
                        Setting.LDAP_PASSWORD_FILE,
                                Files.writeString(temporary.resolve("password"), "\uFEFFsearcher's secret\r\n\r\n")
                                        .toString(),
                        Setting.LDAP_TRUST,
                                Files.writeString(temporary.resolve("ldap.crt"), trusted.certificatePem())
                                        .toString()));
        server.owner.groups().create("tills");
        server.owner.groups().add("tills", "ldap-group:CN=tills\\2C north, DC=Example, DC=com");
        server.owner.createQueue("orders").permissions().allow("tills", Rights.SEND);
    }

    private String urlOf(String listener) {
        return (listener.equals("ldaps") ? "ldaps" : "ldap") + "://127.0.0.1:" + directory.getListenPort(listener);
    }

    private int send(String user, String password) throws Exception {
        return server.gateways
                .callWith("POST", "/api/messages?queue=orders", "text", "Authorization", Gateways.basic(user, password))
                .statusCode();
    }

    private String sender() {
        return server.owner.queue("orders").receive(Duration.ZERO).orElseThrow().sender();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ldaps", "ldap"})
    void aMemberOfAMappedGroupSignsInThroughEveryInterface(String listener) throws Exception {
        serve(urlOf(listener), authority);

        assertThat(send("ALICE", "pw alice")).isEqualTo(201);
        server.run(
                        "alice",
                        "pw alice",
                        "send",
                        "orders",
                        "text",
                        "--url",
                        server.url("lanners").toString())
                .variable("LANNER_TRUST", server.data.resolve("tls.crt").toString())
                .ok();
        try (Connection connection = server.gateways.jms("alice", "pw alice")) {
            Session session = connection.createSession();
            session.createProducer(session.createQueue("orders")).send(session.createMessage());
        }
        assertThat(List.of(sender(), sender(), sender())).containsOnly("ldap:alice");
        server.run("alice", "pw alice", "status").fails(1, "lanners://");
    }

    @Test
    void aNameIsOnlyEverAName() throws Exception {
        serve(urlOf("ldaps"), authority);

        for (String name : AWKWARD) {
            assertThat(send(name, "pw " + name)).as(name).isEqualTo(201);
            assertThat(sender()).isEqualTo("ldap:" + name);
        }
        for (String pattern : List.of("al*", "a*", "*", "alice)(|(uid=*", "\\61lice", "alice\0")) {
            assertThat(send(pattern, "pw alice")).as(pattern).isEqualTo(401);
        }
    }

    @Test
    void activeDirectorysNamesNestedGroupsAndDisabledAccountsCount() throws Exception {
        serve(urlOf("ldaps"), authority);

        assertThat(send("carol@example.com", "pw Carol")).isEqualTo(201);
        assertThat(sender()).isEqualTo("ldap:carol");
        assertThat(send("gone", "pw gone")).isEqualTo(401);
    }

    @Test
    void nobodyGetsInWithoutTheRightPasswordAndAPlaceHere() throws Exception {
        serve(urlOf("ldaps"), authority);

        assertThat(List.of(send("alice", "wrong"), send("alice", ""), send("outsider", "pw outsider")))
                .containsOnly(401);
        server.owner.users().add("ldap:outsider", Optional.empty(), false);
        assertThat(send("outsider", "pw outsider")).isEqualTo(403);
        server.newUser("alice"); // A user here hides the directory's, and shares nothing with it.
        assertThat(send("alice", "pw alice")).isEqualTo(401);
        server.gateways.jms("ldap:alice", "pw alice").close();
        server.owner.users().setDisabled("ldap:alice", true);
        assertThatThrownBy(() -> server.gateways.jms("ldap:alice", "pw alice")).hasMessageContaining("authenticate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"another authority", "no TLS", "another name"})
    void noPasswordGoesToAServerThatCannotProveItself(String fault) throws Exception {
        String url = fault.equals("no TLS") ? urlOf("plain") : urlOf("ldaps");
        serve(
                fault.equals("another name") ? url.replace("127.0.0.1", "localhost") : url,
                fault.equals("another authority") ? Credential.root() : authority);

        assertThat(send("alice", "pw alice")).isEqualTo(503);
        assertThat(server.owner.users().list()).isEmpty();
    }
}
