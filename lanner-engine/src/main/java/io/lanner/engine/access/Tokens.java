package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Reply;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Accounts;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Makes, revokes and lists service tokens. Whoever asks has been cleared. */
public final class Tokens {
    /** In a scope, in place of a path. */
    public static final String EVERY_QUEUE = "*";

    private static final int MOST = 10_000;
    private static final int PER_USER = 1000;
    private static final int SCOPED_QUEUES = 64;
    private static final int PER_PAGE = 16;
    private static final long LONGEST_MS = Duration.ofDays(3653).toMillis();

    private final Office office;
    private final Accounts accounts;

    public Tokens(Office office) {
        this.office = office;
        this.accounts = office.accounts();
    }

    /** The function gives a queue's standard path. */
    public void create(AccessRequest.CreateToken request, UnaryOperator<String> standard) {
        String name = Trustees.checkName(request.name());
        String user = request.user().equalsIgnoreCase(Trustees.OWNER)
                ? Trustees.OWNER
                : Users.existing(accounts, request.user()).name();
        if (request.validMs() <= 0
                || request.validMs() > LONGEST_MS
                || request.secret().iterations() != 0) {
            throw Office.invalid("a token can be valid for up to ten years, and has to be for some time");
        }
        if (accounts.tokens().containsKey(name)
                || accounts.tokenWithId(request.secret().id()) != null) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN, "there is a token " + name + " already; revoke it, or use another name");
        }
        Office.checkCount(accounts.tokens().size(), MOST, "tokens");
        Office.checkCount(
                (int) accounts.tokens().values().stream()
                        .filter(token -> token.info().user().equals(user))
                        .count(),
                PER_USER,
                "tokens of one user");
        Office.checkCount(request.scope().size() - 1, SCOPED_QUEUES, "queues in a scope");
        Map<String, Rights> scope = new TreeMap<>();
        request.scope()
                .forEach((path, rights) -> scope.merge(
                        path.equals(EVERY_QUEUE) ? path : Address.fold(standard.apply(path)), rights, Rights::and));
        Instant expires = Instant.ofEpochMilli(office.time().wallMs() + request.validMs());
        office.journal()
                .apply(new AccessChange.ServiceToken(new TokenInfo(name, user, scope, expires), request.secret()));
    }

    public void revoke(String typed) {
        String name = Trustees.checkName(typed);
        if (!accounts.tokens().containsKey(name)) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND, "there is no token " + name + "; see the names with: lanner token list");
        }
        office.journal().apply(new AccessChange.TokenRevoked(name));
    }

    public Reply list(Caller caller, String after) {
        return new Reply.Tokens(accounts.tokens().tailMap(after, false).values().stream()
                .map(AccessChange.ServiceToken::info)
                .filter(token -> caller.administers() || token.user().equals(caller.name()))
                .limit(PER_PAGE)
                .toList());
    }
}
