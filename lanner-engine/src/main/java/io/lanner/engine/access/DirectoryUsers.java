package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.engine.access.UserDirectory.Person;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Signs people in through the directory server, and keeps a user here in step with each. */
final class DirectoryUsers {
    private static final int TICKS_PER_ROUND = 60;

    private record Answer(Optional<Person> person, @Nullable IOException outage) {}

    private interface Question {
        Optional<Person> ask() throws IOException;
    }

    private final Office office;
    private final Accounts accounts;
    private final ArrayDeque<String> round = new ArrayDeque<>();
    private @Nullable UserDirectory server;
    private long ticks;

    DirectoryUsers(Office office) {
        this.office = office;
        this.accounts = office.accounts();
    }

    void use(UserDirectory server) {
        this.server = server;
    }

    boolean isInUse() {
        return server != null;
    }

    void signIn(String user, String password, SignIns.Verdict verdict) {
        UserDirectory asked = Objects.requireNonNull(server);
        ask(() -> asked.signIn(withoutPrefix(user), password), answer -> {
            IOException outage = answer.outage();
            if (outage != null) {
                verdict.accept(
                        null,
                        new MessageQueueException(
                                ErrorCode.SERVICE_NOT_AVAILABLE,
                                "the directory server cannot be asked: " + outage.getMessage()));
            } else {
                verdict.accept(answer.person().flatMap(this::admit).orElse(null), null);
            }
        });
    }

    /** Only somebody who was added by name, or is in a group that was, gets in. */
    private Optional<Caller> admit(Person person) {
        String name;
        try {
            name = Trustees.checkUser(Trustees.LDAP_USER + person.name());
        } catch (MessageQueueException unfit) {
            return Optional.empty();
        }
        List<String> groups = groupsOf(person);
        if (!accounts.users().containsKey(name)
                && (accounts.users().size() >= Users.MOST
                        || groups.stream()
                                .allMatch(group -> accounts.groupsOf(group).isEmpty()))) {
            return Optional.empty();
        }
        update(name, groups, false);
        return Optional.of(office.callers().of(new Caller.Key(name, Caller.Means.WORD, "")));
    }

    /** The server tells nobody of a change, so it is asked about all who could be at work without a new sign-in. */
    void tick() {
        if (server == null || ++ticks % TICKS_PER_ROUND != 0 || !round.isEmpty()) {
            return;
        }
        Set<String> withTokens = accounts.tokens().values().stream()
                .map(token -> token.info().user())
                .collect(Collectors.toSet());
        accounts.users().values().stream()
                .filter(user -> user.name().startsWith(Trustees.LDAP_USER))
                .filter(user -> office.callers().isConnected(user.name())
                        || withTokens.contains(user.name())
                        || !user.certificates().isEmpty())
                .forEach(user -> round.add(user.name()));
        askAboutNext(server);
    }

    /** In an outage everybody keeps what they have. */
    private void askAboutNext(UserDirectory asked) {
        String name = round.peek();
        if (name != null) {
            ask(() -> asked.find(withoutPrefix(name)), answer -> {
                round.remove();
                if (answer.outage() != null) {
                    round.clear();
                } else if (accounts.users().containsKey(name)) {
                    update(
                            name,
                            answer.person().map(DirectoryUsers::groupsOf).orElse(List.of()),
                            answer.person().isEmpty());
                }
                askAboutNext(asked);
            });
        }
    }

    private void update(String name, List<String> groups, boolean gone) {
        AccessChange.User known = accounts.users().get(name);
        if (known == null || known.gone() != gone || !known.directoryGroups().equals(groups)) {
            office.journal()
                    .apply(Objects.requireNonNullElse(known, AccessChange.User.named(name))
                            .asListed(groups, gone));
            office.journal().commit();
            office.audit(
                    AuditEvent.Kind.ADMINISTRATION,
                    name,
                    "ldap",
                    gone ? "is no longer in the directory" : "is in " + groups.size() + " of the directory's groups");
        }
    }

    private void ask(Question question, Consumer<Answer> then) {
        office.offload(
                office.warden().lookups(),
                () -> {
                    try {
                        return new Answer(question.ask(), null);
                    } catch (IOException e) {
                        return new Answer(Optional.empty(), e);
                    }
                },
                then);
    }

    private static List<String> groupsOf(Person person) {
        return person.groups().stream()
                .map(TrusteeNames::ofDirectoryGroup)
                .flatMap(Optional::stream)
                .distinct()
                .sorted()
                .toList();
    }

    private static String withoutPrefix(String user) {
        return user.startsWith(Trustees.LDAP_USER) ? user.substring(Trustees.LDAP_USER.length()) : user;
    }
}
