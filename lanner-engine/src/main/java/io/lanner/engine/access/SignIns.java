package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.Caller.Means;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a credential into a {@link Caller}, for every interface. A refusal never says which part was wrong. */
public final class SignIns {
    private static final long TRUSTED_NS = Duration.ofMinutes(1).toNanos();
    private static final int MOST_UNDER_WAY = 64;

    /** Hears how a sign-in ended, on the engine's thread: one of the two is null. */
    public interface Verdict {
        void accept(@Nullable Caller caller, @Nullable MessageQueueException refusal);
    }

    /** The check of one name and password, which all who give the same two share. */
    private static final class Check {
        final List<Verdict> waiting = new ArrayList<>();

        @Nullable
        Caller caller;

        long doneNs;
    }

    private final Office office;
    private final Accounts accounts;
    private final DirectoryUsers directory;
    private final Throttle throttle;
    private final Bytes ownerToken;
    private final Map<String, Check> checks = new LinkedHashMap<>();
    private @Nullable Verifier ownerVerifier;
    private int hashing;
    private int lookingUp;

    public SignIns(Office office, Bytes ownerToken) {
        this.office = office;
        this.accounts = office.accounts();
        this.directory = new DirectoryUsers(office);
        this.throttle = new Throttle(office.time());
        this.ownerToken = ownerToken;
    }

    public void use(UserDirectory server) {
        directory.use(server);
    }

    /** What a client's proof is checked against. An unknown name gets a decoy that looks the same each time. */
    public Verifier verifierOf(String typed) {
        String user = nameOf(typed);
        if (user.equals(Trustees.OWNER)) {
            ownerVerifier = ownerVerifier == null ? Verifier.ofRandom(Decoder.text(ownerToken)) : ownerVerifier;
            return ownerVerifier;
        }
        AccessChange.ServiceToken token = tokenOf(user);
        AccessChange.User account = accounts.users().get(user);
        Verifier known = token != null ? token.secret() : account == null ? null : account.password();
        Bytes noise = keyed("decoy", user);
        return known != null
                ? known
                : new Verifier(
                        new Bytes(noise.array(), 0, Verifier.SALT_BYTES),
                        Verifier.ITERATIONS,
                        keyed("key", user),
                        noise);
    }

    /** For a client that proves its secret without showing it. */
    public Caller prove(String typed, Verifier verifier, Bytes proof, Bytes exchange, Origin origin) {
        String user = nameOf(typed);
        boolean guessable = !user.equals(Trustees.OWNER) && !user.startsWith(Protocol.TOKEN_USER);
        try {
            if (guessable) {
                throttle.check(user, origin.address());
            }
            Caller caller = verifier.acceptsProof(proof, exchange) ? callerOf(user, verifier) : Caller.nobody();
            if (guessable && caller.hasEnded()) {
                throttle.charge(user, origin.address());
            }
            return admit(caller, user, origin);
        } catch (MessageQueueException e) {
            throw failed(user, origin, e);
        }
    }

    /** For a client that shows its secret; or with an empty one, has shown a certificate. */
    public void signIn(String typed, String secret, Origin origin, Verdict verdict) {
        boolean isToken = secret.startsWith(Protocol.TOKEN_PREFIX);
        String user = isToken ? Protocol.TOKEN_USER + Verifier.ofRandom(secret).id() : nameOf(typed);
        Verdict audited = (caller, refusal) -> {
            Caller admitted;
            try {
                admitted = admit(Objects.requireNonNullElseGet(caller, Caller::nobody), user, origin);
            } catch (MessageQueueException wrong) {
                verdict.accept(null, failed(user, origin, Objects.requireNonNullElse(refusal, wrong)));
                return;
            }
            verdict.accept(admitted, null);
        };
        if (secret.isEmpty()) {
            String holder = accounts.holderOf(origin.certificate());
            audited.accept(
                    holder == null
                            ? null
                            : office.callers().of(new Caller.Key(holder, Means.CERTIFICATE, origin.certificate())),
                    null);
        } else if (isToken || user.equals(Trustees.OWNER)) {
            Verifier verifier = verifierOf(user);
            audited.accept(
                    verifier.iterations() == 0 && verifier.accepts(secret) ? callerOf(user, verifier) : null, null);
        } else {
            checkPassword(user, secret, origin.address(), audited);
        }
    }

    public void tick() {
        throttle.forgetOld();
        checks.values()
                .removeIf(check -> check.caller != null && office.time().elapsedNs() - check.doneNs > TRUSTED_NS);
        directory.tick();
    }

    private void checkPassword(String user, String password, String address, Verdict verdict) {
        boolean listed = directory.isInUse()
                && (user.startsWith(Trustees.LDAP_USER) || !accounts.users().containsKey(user));
        String digest = Digests.hex(keyed(user, password));
        Check earlier = checks.get(digest);
        Caller known = earlier == null ? null : earlier.caller;
        try {
            throttle.check(user, address); // Before the look at earlier checks, or that would answer guesses.
            if ((listed ? lookingUp : hashing) >= MOST_UNDER_WAY && earlier == null) {
                throw new MessageQueueException(
                        ErrorCode.SERVICE_NOT_AVAILABLE, "too many passwords are being checked; try again");
            }
        } catch (MessageQueueException e) {
            verdict.accept(null, e);
            return;
        }
        if (known != null && office.callers().isCurrent(known)) {
            verdict.accept(known, null);
        } else if (earlier != null && known == null) {
            earlier.waiting.add(verdict);
        } else {
            Check check = new Check();
            check.waiting.add(verdict);
            checks.put(digest, check);
            throttle.charge(user, address);
            verify(user, password, listed, (caller, outage) -> {
                check.caller = caller == null || caller.hasEnded() ? null : caller;
                check.doneNs = office.time().elapsedNs();
                if (check.caller != null || outage != null) {
                    throttle.refund(user, address);
                }
                if (check.caller == null) {
                    checks.remove(digest);
                }
                check.waiting.forEach(each -> each.accept(caller, outage));
                check.waiting.clear();
            });
        }
    }

    private void verify(String user, String password, boolean listed, Verdict verdict) {
        if (listed) {
            lookingUp++;
            directory.signIn(user, password, (caller, outage) -> {
                lookingUp--;
                verdict.accept(caller, outage);
            });
            return;
        }
        hashing++;
        Verifier verifier = verifierOf(user);
        office.offload(office.warden().hashing(), () -> verifier.accepts(password), right -> {
            hashing--;
            verdict.accept(right ? callerOf(user, verifier) : null, null);
        });
    }

    private Caller callerOf(String user, Verifier verifier) {
        if (user.equals(Trustees.OWNER)) {
            return office.callers().owner();
        }
        AccessChange.ServiceToken token = tokenOf(user);
        return office.callers()
                .of(
                        token != null
                                ? new Caller.Key(token.info().user(), Means.TOKEN, verifier.id())
                                : new Caller.Key(user, Means.PASSWORD, verifier.id()));
    }

    private AccessChange.@Nullable ServiceToken tokenOf(String user) {
        return user.startsWith(Protocol.TOKEN_USER)
                ? accounts.tokenWithId(user.substring(Protocol.TOKEN_USER.length()))
                : null;
    }

    private Caller admit(Caller caller, String user, Origin origin) {
        if (caller.hasEnded()) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    user.equals(Trustees.OWNER)
                            ? "the credential is wrong; the owner's is the text of owner.token in this queue manager's directory"
                            : "the user or credential is wrong, expired or disabled; ask an administrator"
                                    + (directory.isInUse()
                                                    && !origin.encrypted()
                                                    && origin.way().equals("native")
                                            ? ". A directory user connects to lanners://"
                                            : ""));
        }
        if (caller.key.means() == Means.PASSWORD
                || (caller.key.means() == Means.WORD && caller.name().startsWith(Trustees.LDAP_USER))) {
            throttle.onSuccess(user, origin.address());
        }
        office.audit(
                AuditEvent.Kind.SIGN_IN,
                caller,
                origin,
                caller.key.means() == Means.CERTIFICATE ? "with certificate " + origin.certificate() : "");
        return caller;
    }

    /** An unknown name is left out: it may be a password that was typed in the wrong place. */
    private MessageQueueException failed(String user, Origin origin, MessageQueueException cause) {
        AccessChange.ServiceToken token = tokenOf(user);
        String shown = token != null
                ? token.info().user() + " (token " + token.info().name() + ")"
                : Stream.of(user, Trustees.LDAP_USER + user)
                        .filter(name ->
                                name.equals(Trustees.OWNER) || accounts.users().containsKey(name))
                        .findFirst()
                        .orElse("(unknown)");
        office.audit(AuditEvent.Kind.SIGN_IN_FAILED, shown, origin, cause.getMessage());
        return cause;
    }

    private Bytes keyed(String one, String other) {
        return Verifier.mac(
                ownerToken, new Encoder(64).putString(one).putString(other).bytes());
    }

    /** The enterprise's users can leave their prefix out, unless this machine has one of that name. */
    private String nameOf(String typed) {
        String name = typed.length() > 2 * Trustees.NAME_CHARS ? "" : Address.fold(typed.strip());
        boolean own = name.equals(Trustees.OWNER) || accounts.users().containsKey(name);
        return !own && accounts.users().containsKey(Trustees.ENTERPRISE + name) ? Trustees.ENTERPRISE + name : name;
    }
}
