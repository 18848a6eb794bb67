package io.lanner.server;

import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPConnectionOptions;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchResultEntry;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.extensions.StartTLSExtendedRequest;
import com.unboundid.util.ssl.HostNameSSLSocketVerifier;
import io.lanner.client.PemFiles;
import io.lanner.client.TlsSettings;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.UserDirectory;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** LDAP or Active Directory, always inside TLS. Filters are built as objects, so no name is ever parsed as one. Thread-safe. */
final class LdapDirectory implements UserDirectory {
    private static final int TIMEOUT_MS = 5000;
    private static final int LDAP_PORT = 389;
    private static final int LDAPS_PORT = 636;
    private static final int MOST_GROUPS = 2000;

    /** An entry's name is the first of these that it has. */
    private static final List<String> NAMES = List.of("sAMAccountName", "uid");

    private static final String PRINCIPAL_NAME = "userPrincipalName";
    private static final String ACCOUNT_CONTROL = "userAccountControl";
    private static final int ACCOUNT_DISABLED = 2;

    /** Anything else is the server's failure, and not the password's. */
    private static final Set<ResultCode> REFUSALS = Set.of(
            ResultCode.INVALID_CREDENTIALS,
            ResultCode.INAPPROPRIATE_AUTHENTICATION,
            ResultCode.CONSTRAINT_VIOLATION,
            ResultCode.UNWILLING_TO_PERFORM);

    private final ServerOptions.Ldap options;
    private final SSLContext tls;

    /** Fails at once if a file of its settings is unusable. The server is not asked until somebody signs in. */
    LdapDirectory(ServerOptions.Ldap options) {
        this.options = options;
        this.tls = options.trust()
                .map(TlsSettings.STANDARD::trusting)
                .orElse(TlsSettings.STANDARD)
                .context();
        try {
            if (options.searcher().isPresent()) {
                passwordOf(options.searcher().get());
            }
        } catch (IOException e) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "cannot set up LDAP: " + e.getMessage(), e);
        }
    }

    static String checkName(String text) {
        if (text.isEmpty() || !DN.isValidDN(text)) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no distinguished name; write it like dc=example,dc=com");
        }
        return text;
    }

    static String checkFilter(String text) {
        try {
            return Filter.create(text).toString();
        } catch (LDAPException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no LDAP filter; write it like (objectClass=person)", e);
        }
    }

    @Override
    public Optional<Person> signIn(String name, String password) throws IOException {
        // With an empty password a bind is anonymous, and succeeds.
        return password.isEmpty() ? Optional.empty() : lookUp(name, password);
    }

    @Override
    public Optional<Person> find(String name) throws IOException {
        return lookUp(name, null);
    }

    private Optional<Person> lookUp(String typed, @Nullable String password) throws IOException {
        try (LDAPConnection connection = connect()) {
            SearchResultEntry entry = entryOf(connection, typed);
            String name = entry == null ? null : nameOf(entry);
            // Rights go by the name, so no other entry may have it.
            SearchResultEntry namesake = name == null || name.equals(typed) ? entry : entryOf(connection, name);
            if (entry == null
                    || name == null
                    || namesake == null
                    || !namesake.getDN().equals(entry.getDN())
                    || isDisabled(entry)) {
                return Optional.empty();
            }
            Person person = new Person(name, groupsOf(connection, entry.getDN()));
            return password == null || accepts(connection, entry.getDN(), password)
                    ? Optional.of(person)
                    : Optional.empty();
        } catch (LDAPException e) {
            System.getLogger(LdapDirectory.class.getName())
                    .log(System.Logger.Level.WARNING, options.url() + " cannot be asked: " + e.getMessage());
            throw new IOException(e.getResultCode().getName() + "; the queue manager's log says more", e);
        }
    }

    private LDAPConnection connect() throws LDAPException, IOException {
        LDAPConnectionOptions settings = new LDAPConnectionOptions();
        settings.setConnectTimeoutMillis(TIMEOUT_MS);
        settings.setResponseTimeoutMillis(TIMEOUT_MS);
        settings.setUseSynchronousMode(true);
        settings.setFollowReferrals(false);
        settings.setSSLSocketVerifier(new HostNameSSLSocketVerifier(true));
        URI url = options.url();
        boolean secure = url.getScheme().equalsIgnoreCase("ldaps");
        LDAPConnection connection = new LDAPConnection(
                secure ? tls.getSocketFactory() : null,
                settings,
                url.getHost().replaceAll("[\\[\\]]", ""),
                url.getPort() > 0 ? url.getPort() : secure ? LDAPS_PORT : LDAP_PORT);
        try {
            ResultCode started = secure
                    ? ResultCode.SUCCESS
                    : connection
                            .processExtendedOperation(new StartTLSExtendedRequest(tls))
                            .getResultCode();
            if (!started.equals(ResultCode.SUCCESS)) {
                throw new LDAPException(started, "it refuses StartTLS");
            }
            if (options.searcher().isPresent()) {
                connection.bind(
                        options.searcher().get().name(),
                        passwordOf(options.searcher().get()));
            }
            return connection;
        } catch (LDAPException | IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Null unless exactly one has that name. */
    private @Nullable SearchResultEntry entryOf(LDAPConnection connection, String name) throws LDAPException {
        Filter named = Filter.createORFilter(Stream.concat(NAMES.stream(), Stream.of(PRINCIPAL_NAME))
                .map(attribute -> Filter.createEqualityFilter(attribute, name))
                .toList());
        Filter filter = options.filter().isPresent()
                ? Filter.createANDFilter(named, Filter.create(options.filter().get()))
                : named;
        List<SearchResultEntry> found = connection
                .search(options.base(), SearchScope.SUB, filter, NAMES.get(0), NAMES.get(1), ACCOUNT_CONTROL)
                .getSearchEntries();
        return found.size() == 1 ? found.get(0) : null;
    }

    private static @Nullable String nameOf(SearchResultEntry entry) {
        return NAMES.stream()
                .filter(entry::hasAttribute)
                .findFirst()
                .flatMap(attribute ->
                        Stream.of(entry.getAttributeValues(attribute)).sorted().findFirst())
                .orElse(null);
    }

    private static boolean isDisabled(SearchResultEntry entry) {
        return (Objects.requireNonNullElse(entry.getAttributeValueAsInteger(ACCOUNT_CONTROL), 0) & ACCOUNT_DISABLED)
                != 0;
    }

    /** With the groups that those are in. */
    private List<String> groupsOf(LDAPConnection connection, String person) throws LDAPException {
        Set<String> groups = new LinkedHashSet<>();
        for (List<String> members = List.of(person); !members.isEmpty(); ) {
            Filter filter = Filter.createORFilter(members.stream()
                    .flatMap(member -> Stream.of(
                            Filter.createEqualityFilter("member", member),
                            Filter.createEqualityFilter("uniqueMember", member)))
                    .toList());
            members =
                    connection
                            .search(options.base(), SearchScope.SUB, filter, SearchRequest.NO_ATTRIBUTES)
                            .getSearchEntries()
                            .stream()
                            .map(SearchResultEntry::getDN)
                            .filter(group -> !groups.contains(group))
                            .toList();
            groups.addAll(members);
            if (groups.size() > MOST_GROUPS) {
                throw new LDAPException(
                        ResultCode.SIZE_LIMIT_EXCEEDED, person + " is in more than " + MOST_GROUPS + " groups");
            }
        }
        return List.copyOf(groups);
    }

    private static boolean accepts(LDAPConnection connection, String person, String password) throws LDAPException {
        try {
            connection.bind(person, password);
            return true;
        } catch (LDAPException e) {
            if (REFUSALS.contains(e.getResultCode())) {
                return false;
            }
            throw e;
        }
    }

    /** Read each time, so that it can be changed without a restart. */
    private static String passwordOf(ServerOptions.Searcher searcher) throws IOException {
        String password = PemFiles.textOf(searcher.passwordFile())
                .lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("");
        if (password.isEmpty() || password.indexOf('\uFFFD') >= 0 || password.indexOf('\0') >= 0) {
            throw new IOException(searcher.passwordFile().getFileName() + " is empty, or is not UTF-8 text");
        }
        return password;
    }
}
