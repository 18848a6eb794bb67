package io.lanner.server;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Protocol;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.gateway.json.Sizes;
import io.lanner.gateway.json.Values;
import io.lanner.msmq.MsmqOptions;
import io.lanner.msmq.Peer;
import io.lanner.msmq.binary.BinaryProtocol;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers a server's settings. A flag overrides a variable, and a variable the file. */
public final class Settings {
    private static final String FILE = "lanner.toml";
    private static final int HIGHEST_PORT = 0xFFFF;
    private static final long LOG_BYTES = 10 << 20;
    private static final long LEAST_LOG_BYTES = 4 << 10;
    private static final int LOG_FILES = 5;
    private static final int MOST_LOG_FILES = 1000;

    /** Longer than a trigger's default timeout. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(90);

    private final Map<Setting, Stated> stated = new EnumMap<>(Setting.class);

    private Settings() {}

    /**
     * The options that the three sources add up to.
     *
     * @param file a file to read in place of the data directory's own
     * @throws SettingException for the first mistake
     */
    public static ServerOptions resolve(
            Path dataDirectory, Map<Setting, String> flags, Map<String, String> environment, Optional<Path> file) {
        Settings settings = new Settings();
        Path ownFile = dataDirectory.resolve(FILE);
        if (file.isPresent() || Files.exists(ownFile)) {
            settings.stated.putAll(SettingsFile.read(file.orElse(ownFile)));
        }
        environment.forEach(settings::takeVariable);
        flags.forEach((setting, text) -> settings.stated.put(setting, new Stated(text, setting.flag(), true)));
        return settings.toOptions();
    }

    private void takeVariable(String name, String text) {
        if (!name.toUpperCase(Locale.ROOT).startsWith("LANNER_") || text.isEmpty()) {
            return;
        }
        Setting setting = Setting.nearest(name, Setting::variable);
        int edits = Spelling.edits(name, setting.variable());
        if (edits == 0) {
            stated.put(setting, new Stated(text, name, false));
        } else if (edits == 1) { // Names that are further off may belong to another command, or to the user.
            throw new SettingException("there is no setting " + name + "; the nearest is " + setting.variable(), null);
        }
    }

    private ServerOptions toOptions() {
        checkNeeds(Setting.TLS_CERTIFICATE, Setting.TLS_KEY);
        checkNeeds(Setting.LDAP_URL, Setting.LDAP_BASE, Setting.LDAP_SEARCHER, Setting.LDAP_FILTER, Setting.LDAP_TRUST);
        checkNeeds(Setting.LDAP_BASE, Setting.LDAP_URL);
        checkNeeds(Setting.LDAP_SEARCHER, Setting.LDAP_PASSWORD_FILE);
        checkNeeds(Setting.LDAP_PASSWORD_FILE, Setting.LDAP_SEARCHER);
        checkNeeds(
                Setting.MSMQ_PEERS,
                Setting.MSMQ_PORT,
                Setting.MSMQ_PING_PORT,
                Setting.MSMQ_NAMES,
                Setting.MSMQ_TRUST,
                Setting.MSMQ_CAPTURE,
                Setting.SRMP_PORT,
                Setting.SRMP_URL);
        checkNeeds(Setting.REPLICAS, Setting.REPLICA_ADDRESS, Setting.REPLICA_SECRET_FILE);
        Stream.of(Setting.NAME, Setting.REPLICA_ADDRESS, Setting.REPLICA_SECRET_FILE)
                .forEach(needed -> checkNeeds(needed, Setting.REPLICAS));
        InetAddress address = read(Setting.BIND, Settings::address).orElseGet(InetAddress::getLoopbackAddress);
        int port = read(Setting.PORT, Settings::port).orElse(Protocol.DEFAULT_PORT);
        EmbeddedOptions listening = EmbeddedOptions.defaults().withListener(new InetSocketAddress(address, port));
        EmbeddedOptions named = read(Setting.NAME, listening::withName).orElse(listening);
        EmbeddedOptions told = read(Setting.ADVERTISE, text -> named.withAdvertised(list(text)))
                .orElse(named);
        return new ServerOptions(
                read(Setting.QUOTA, Sizes::parseQuota).map(told::withQuota).orElse(told),
                address,
                read(Setting.ADVERTISE, Settings::list).orElse(List.of()),
                read(Setting.HTTP_PORT, Settings::portOrNone)
                        .orElse(Optional.of(port == 0 ? 0 : ServerOptions.HTTP_PORT)),
                !stated.containsKey(Setting.HTTP_PORT),
                read(Setting.HTTP_HOSTS, Settings::hostNames).orElse(List.of()),
                read(Setting.AMQP_PORT, Settings::portOrNone).orElse(Optional.empty()),
                read(
                                Setting.MSMQ_PEERS,
                                text -> list(text).stream().map(Peer::parse).toList())
                        .map(this::msmq),
                file(Setting.TLS_CERTIFICATE)
                        .map(certificate -> new ServerOptions.TlsFiles(
                                certificate, file(Setting.TLS_KEY).orElse(certificate))),
                read(Setting.LDAP_URL, Settings::ldapUrl).map(this::ldap),
                read(Setting.REPLICAS, text -> ReplicaAddresses.all(list(text))).map(this::replicas),
                read(Setting.STOP_TIMEOUT, Settings::stopTimeout).orElse(STOP_TIMEOUT),
                new ServerOptions.Logs(
                        read(Setting.LOG_SIZE, Settings::logSize).orElse(LOG_BYTES),
                        read(Setting.LOG_FILES, text -> (int) Values.number(text, 0, MOST_LOG_FILES))
                                .orElse(LOG_FILES)));
    }

    private ServerOptions.Replicas replicas(List<String> all) {
        return new ServerOptions.Replicas(
                read(Setting.NAME, Function.identity()).orElseThrow(),
                all,
                read(Setting.REPLICA_ADDRESS, text -> ReplicaAddresses.own(text, all))
                        .orElseThrow(),
                file(Setting.REPLICA_SECRET_FILE).orElseThrow());
    }

    private MsmqOptions msmq(List<Peer> peers) {
        return new MsmqOptions(
                peers,
                read(Setting.MSMQ_PORT, Settings::portOrNone).orElse(Optional.of(BinaryProtocol.PORT)),
                read(Setting.MSMQ_PING_PORT, Settings::portOrNone).orElse(Optional.empty()),
                read(Setting.SRMP_PORT, Settings::portOrNone).orElse(Optional.empty()),
                read(
                                Setting.MSMQ_NAMES,
                                text -> list(text).stream()
                                        .map(name -> new Machine(name, 0).host())
                                        .toList())
                        .orElse(List.of()),
                read(Setting.SRMP_URL, text -> origin(text, "https?", "https://host:port or http://host:port")),
                file(Setting.MSMQ_TRUST),
                file(Setting.MSMQ_CAPTURE));
    }

    private ServerOptions.Ldap ldap(URI url) {
        return new ServerOptions.Ldap(
                url,
                read(Setting.LDAP_BASE, LdapDirectory::checkName).orElseThrow(),
                read(Setting.LDAP_SEARCHER, Values::notEmpty)
                        .map(name -> new ServerOptions.Searcher(
                                name, file(Setting.LDAP_PASSWORD_FILE).orElseThrow())),
                read(Setting.LDAP_FILTER, LdapDirectory::checkFilter),
                file(Setting.LDAP_TRUST));
    }

    /** A setting that would have no effect is a mistake, and in these a dangerous one. */
    private void checkNeeds(Setting needed, Setting... needy) {
        for (Setting setting : needy) {
            Stated value = stated.get(setting);
            if (value != null && !stated.containsKey(needed)) {
                throw new SettingException(value.place() + " needs " + needed.key() + " as well", value.inFlag(), null);
            }
        }
    }

    private Optional<Path> file(Setting setting) {
        return Optional.ofNullable(stated.get(setting))
                .map(value -> value.base().resolve(value.read(Values::path)));
    }

    private static URI ldapUrl(String text) {
        return origin(text, "ldaps?", "ldaps://host:port or ldap://host:port");
    }

    private static URI origin(String text, String schemes, String rightForm) {
        // The text stays out of the message: it may hold a password.
        if (!text.matches("(?i)" + schemes + "://([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?/?")
                || URI.create(text).getHost() == null
                || URI.create(text).getPort() > HIGHEST_PORT) {
            throw new IllegalArgumentException("write it as " + rightForm + ", and nothing more");
        }
        return URI.create(text);
    }

    private static Duration stopTimeout(String text) {
        Duration timeout = Values.duration(text);
        if (timeout.compareTo(Duration.ofSeconds(1)) < 0 || timeout.compareTo(Duration.ofDays(2)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is out of range; use 1s to 2d");
        }
        return timeout;
    }

    private static long logSize(String text) {
        long bytes = Sizes.parse(text);
        if (bytes < LEAST_LOG_BYTES) {
            throw new IllegalArgumentException("'" + text + "' is under 4KiB; write it with a unit, like 10MiB");
        }
        return bytes;
    }

    private static List<String> hostNames(String text) {
        for (String name : list(text)) {
            if (!name.matches("\\w[\\w-]*+(\\.\\w[\\w-]*+)*+|\\[[\\p{XDigit}:.]+]")) {
                throw new IllegalArgumentException(
                        "'" + name + "' is not a host name; write it like mq.example.com, with no scheme or port");
            }
        }
        return list(text.toLowerCase(Locale.ROOT));
    }

    private static List<String> list(String text) {
        return Stream.of(text.split(",", -1)).map(String::strip).toList();
    }

    private <T> Optional<T> read(Setting setting, Function<String, T> parser) {
        return Optional.ofNullable(stated.get(setting)).map(value -> value.read(parser));
    }

    @SuppressWarnings("AddressSelection") // A listener has one address.
    private static InetAddress address(String text) {
        try {
            return InetAddress.getByName(Values.notEmpty(text));
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("'" + text + "' is not an address; write it like 127.0.0.1 or ::1", e);
        }
    }

    private static Optional<Integer> portOrNone(String text) {
        try {
            return text.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(port(text));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + ", or none", e);
        }
    }

    private static int port(String text) {
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > HIGHEST_PORT) {
            throw new IllegalArgumentException("'" + text + "' is not a port; use a number from 0 to " + HIGHEST_PORT);
        }
        return Integer.parseInt(text);
    }
}
