package io.lanner.engine.access;

import io.lanner.core.Trustees;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.Caller.Means;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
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
    private final Accounts accounts;
    private final Time time;
    private final Map<Caller.Key, Caller> signedIn = new LinkedHashMap<>();
    private final Map<String, Usage> usages = new HashMap<>();
    private final Caller owner;

    public Callers(Accounts accounts, Time time) {
        this.accounts = accounts;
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
                describeVisitor(caller);
            } else if (!describeUser(caller)) {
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
        return withGroups(own);
    }

    private void describeVisitor(Caller caller) {
        List<String> own =
                new ArrayList<>(List.of(caller.name(), Trustees.MACHINE + Trustees.machineOf(caller.name())));
        if (caller.administrator) {
            own.add(Trustees.REMOTE_ADMINISTRATORS);
        }
        caller.trustees = withGroups(own);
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
        caller.administrator = isOwner || caller.trustees.contains(Trustees.ADMINISTRATORS);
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
