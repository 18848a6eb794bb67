package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.UserInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.AccessChange.User;
import io.lanner.engine.state.Accounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds, changes, removes and lists users. Whoever asks has been cleared. */
public final class Users {
    static final int MOST = 10_000;

    private static final int CERTIFICATES = 16;

    /** Users and their groups together. */
    private static final int PER_PAGE = 500;

    private final Office office;
    private final Accounts accounts;

    private final Consumer<AccessChange> sink;

    Users(Office office, Consumer<AccessChange> sink) {
        this.sink = sink;
        this.office = office;
        this.accounts = office.accounts();
    }

    public void add(AccessRequest.AddUser request) {
        String name = Trustees.checkUser(request.name());
        if (name.equals(Trustees.OWNER) || accounts.users().containsKey(name)) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN, "there is a user " + name + " already; use another name");
        }
        Office.checkCount(accounts.users().size(), MOST, "users");
        setPassword(User.named(name), request.password());
        if (request.administrator()) {
            sink.accept(new AccessChange.Membership(
                    Trustees.isEnterprises(name) ? Trustees.ENTERPRISE_ADMINISTRATORS : Trustees.ADMINISTRATORS,
                    name,
                    true));
        }
    }

    /** Nothing of the user's is left for the next one of that name. */
    public void remove(String typed) {
        sink.accept(new AccessChange.Forgotten(existing(accounts, typed).name()));
    }

    public void setPassword(AccessRequest.SetPassword request) {
        setPassword(existing(accounts, request.name()), request.password());
    }

    private void setPassword(User user, @Nullable Verifier password) {
        if (password != null && user.name().startsWith(Trustees.LDAP_USER)) {
            throw Office.invalid("the directory server keeps the password of " + user.name() + "; give none here");
        }
        sink.accept(user.withPassword(password));
    }

    public void setDisabled(AccessRequest.SetDisabled request) {
        sink.accept(existing(accounts, request.name()).withDisabled(request.disabled()));
    }

    public void setCertificate(AccessRequest.SetCertificate request) {
        User user = existing(accounts, request.name());
        String fingerprint = request.fingerprint().replace(":", "").toLowerCase(Locale.ROOT);
        if (!fingerprint.matches("[0-9a-f]{64}")) {
            throw Office.invalid("a certificate's fingerprint is its SHA-256, as 64 hexadecimal digits");
        }
        String holder = accounts.holderOf(fingerprint);
        if (request.accepted() && holder != null && !holder.equals(user.name())) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN, "that certificate signs " + holder + " in; remove it there first");
        }
        List<String> certificates = new ArrayList<>(user.certificates());
        if (!certificates.remove(fingerprint) && !request.accepted()) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND, user.name() + " has no such certificate; see them with: lanner user list");
        }
        if (request.accepted()) {
            Office.checkCount(certificates.size(), CERTIFICATES, "certificates for one user");
            certificates.add(fingerprint);
        }
        sink.accept(user.withCertificates(certificates));
    }

    public Reply list(Caller caller, String after) {
        List<UserInfo> page = new ArrayList<>();
        int groups = 0;
        for (User user : accounts.users().tailMap(after, false).values()) {
            if (page.size() + groups > PER_PAGE) {
                break;
            }
            if (caller.administers() || user.name().equals(caller.name())) {
                page.add(describe(user));
                groups += page.get(page.size() - 1).groups().size();
            }
        }
        return new Reply.Users(page);
    }

    private UserInfo describe(User user) {
        List<String> groups = office.callers().trusteesOf(user).stream()
                .filter(accounts.groups()::containsKey)
                .map(group -> group.substring(Trustees.GROUP.length()))
                .sorted()
                .toList();
        return new UserInfo(user.name(), groups, user.password() != null, user.certificates(), !user.isActive());
    }

    static User existing(Accounts accounts, String typed) {
        String name = Trustees.checkUser(typed);
        User user = accounts.users().get(name);
        if (user == null) {
            throw name.equals(Trustees.OWNER)
                    ? Office.invalid(
                            "the owner cannot be changed; for a new credential, delete owner.token and restart")
                    : new MessageQueueException(
                            ErrorCode.NOT_FOUND, "there is no user " + name + "; see the names with: lanner user list");
        }
        return user;
    }
}
