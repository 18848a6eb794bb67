package io.lanner.engine.access;

import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.Caller.Means;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.State;
import io.lanner.store.Time;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes {@link Caller}s, keeps their groups up to date, and ends those whose credential has gone. */
public final class Callers {
    private static final String ADMINISTRATOR_AT_HOME = "administrator";

    private final State state;
    private final Accounts accounts;
    private final Time time;
    private final Map<Caller.Key, Caller> signedIn = new LinkedHashMap<>();
    private final Map<String, Usage> usages = new HashMap<>();
    private final Map<String, Usage> guestUsages = new HashMap<>();
    private final Caller owner;

    public Callers(State state, Time time) {
        this.state = state;
        this.accounts = state.accounts();
        this.time = time;
        this.owner = of(new Caller.Key(Trustees.OWNER, Means.WORD, ""));
    }

    /** Any thread. */
    public Caller owner() {
        return owner;
    }

    /** The user of this machine, or of another if the name has one, whom a message names as its sender. */
    public Caller named(String user, boolean administrator) {
        return Trustees.machineOf(user).isEmpty()
                ? of(new Caller.Key(user, Means.WORD, ""))
                : visitor(user, administrator);
    }

    /** One for whom another machine vouches. */
    public Caller visitor(String machine, Sender sender) {
        return visitor(Trustees.on(machine, sender.user()), sender.administrator());
    }

    /** The same for one that is connected as a client. All the guests from one machine share one user's limits. */
    public Caller guest(String machine, Sender sender) {
        Caller guest = new Caller(
                new Caller.Key(
                        Trustees.on(machine, sender.user()),
                        Means.GUEST,
                        sender.administrator() ? ADMINISTRATOR_AT_HOME : ""),
                guestUsages.computeIfAbsent(Address.fold(machine), name -> Usage.limited()));
        isCurrent(guest);
        return guest;
    }

    private Caller visitor(String name, boolean administrator) {
        Caller visitor = new Caller(new Caller.Key(name, Means.MACHINE, ""), new Usage());
        visitor.administrator = administrator;
        isCurrent(visitor);
        return visitor;
    }

    /** It has ended already if that credential does not hold. */
    Caller of(Caller.Key key) {
        Caller known = signedIn.get(key);
        if (known != null && isCurrent(known) && known.expiresMs > time.wallMs()) {
            return known;
        }
        if (known != null) {
            end(known);
        }
        Caller caller = new Caller(key, Objects.requireNonNullElseGet(usages.get(key.user()), Usage::new));
        if (isCurrent(caller)) {
            signedIn.put(key, caller);
            usages.put(key.user(), caller.usage());
        }
        return caller;
    }

    /** Brings it up to date, and says whether it may go on. */
    public boolean isCurrent(Caller caller) {
        if (caller.version != accounts.version() && !caller.ended) {
            caller.version = accounts.version();
            if (caller.key.means() == Means.MACHINE) {
                describeVisitor(caller, caller.administrator);
            } else if (!(caller.isGuest() ? describeGuest(caller) : describeUser(caller))) {
                end(caller);
            }
        }
        return !caller.ended;
    }

    /** Looks at all that have signed in. */
    public void review() {
        long nowMs = time.wallMs();
        for (Caller caller : signedIn.values()) {
            if (isCurrent(caller) && caller.expiresMs <= nowMs) {
                end(caller);
            }
        }
        usages.entrySet()
                .removeIf(each -> !each.getKey().equals(Trustees.OWNER)
                        && !accounts.users().containsKey(each.getKey()));
        signedIn.values().removeIf(Caller::hasEnded);
    }

    boolean isConnected(String user) {
        Usage usage = usages.get(user);
        return usage != null && usage.isConnected();
    }

    /** Every trustee that stands for the user. */
    Set<String> trusteesOf(AccessChange.User user) {
        List<String> own = new ArrayList<>(user.directoryGroups());
        own.add(user.name());
        Set<String> abroad = new HashSet<>(accounts.groupsOf(Trustees.on(state.name(), user.name())));
        abroad.addAll(accounts.groupsOf(Trustees.MACHINE + Address.fold(state.name())));
        abroad.stream().filter(Trustees::isEnterprises).forEach(own::add);
        return withGroups(own);
    }

    /** Any member can speak for a user of the enterprise, so that name makes nobody an administrator. */
    private void describeVisitor(Caller caller, boolean administratorAtHome) {
        List<String> own =
                new ArrayList<>(List.of(caller.name(), Trustees.MACHINE + Trustees.machineOf(caller.name())));
        if (administratorAtHome) {
            own.add(Trustees.REMOTE_ADMINISTRATORS);
        }
        AccessChange.User shared = accounts.users().get(Trustees.withoutMachine(caller.name()));
        if (shared != null && shared.isActive() && Trustees.isEnterprises(shared.name())) {
            own.add(shared.name());
        }
        caller.trustees = withGroups(own);
        caller.trustees.removeIf(Trustees::makesAdministrator);
    }

    /** It is an administrator here if it is one on a controller, or has been made one by its name on its machine. */
    private boolean describeGuest(Caller caller) {
        boolean atHome = caller.key.detail().equals(ADMINISTRATOR_AT_HOME);
        boolean wasAdministrator = caller.administrator;
        describeVisitor(caller, atHome);
        Member home = state.roster().named(Trustees.machineOf(caller.name()));
        caller.administrator =
                (atHome && home != null && state.directory().listings().isController(home.id()))
                        || accounts.groupsOf(caller.name()).stream().anyMatch(Trustees::makesAdministrator);
        return caller.administrator || !wasAdministrator;
    }

    private boolean describeUser(Caller caller) {
        boolean isOwner = caller.name().equals(Trustees.OWNER);
        AccessChange.User user = isOwner
                ? AccessChange.User.named(Trustees.OWNER)
                : accounts.users().get(caller.name());
        if (user == null || !user.isActive() || !checkCredential(caller, user)) {
            return false;
        }
        boolean wasAdministrator = caller.administrator;
        caller.trustees = trusteesOf(user);
        caller.administrator = isOwner || caller.trustees.stream().anyMatch(Trustees::makesAdministrator);
        caller.usage().limited = !caller.administrator;
        // Other machines have been told that it is one, and may be waiting to hand it their messages.
        return caller.administrator || !wasAdministrator;
    }

    private boolean checkCredential(Caller caller, AccessChange.User user) {
        String detail = caller.key.detail();
        Verifier password = user.password();
        return switch (caller.key.means()) {
            case PASSWORD -> password != null && password.id().equals(detail);
            case CERTIFICATE -> user.certificates().contains(detail);
            case TOKEN -> checkToken(caller, accounts.tokenWithId(detail));
            default -> true;
        };
    }

    private boolean checkToken(Caller caller, AccessChange.@Nullable ServiceToken token) {
        if (token == null || !token.info().user().equals(caller.name())) {
            return false;
        }
        caller.scope = token.info().scope();
        caller.tokenName = token.info().name();
        caller.expiresMs = token.info().expires().toEpochMilli();
        return caller.expiresMs > time.wallMs();
    }

    private Set<String> withGroups(List<String> own) {
        Set<String> all = new HashSet<>(own);
        all.add(Trustees.EVERYONE);
        List.copyOf(all).forEach(trustee -> all.addAll(accounts.groupsOf(trustee)));
        return all;
    }

    private static void end(Caller caller) {
        caller.ended = true;
        caller.administrator = false;
        caller.trustees = Set.of();
    }
}
