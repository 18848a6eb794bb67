package io.lanner.engine.access;

import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Sender;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Somebody on whose behalf the engine works: a user with the credential that it showed, or a sender on another machine.
 * A gateway may keep one, and use the methods that say so from any thread.
 */
public final class Caller {
    /** What vouches for it. */
    enum Means {
        /** The owner's token, the directory server, or an administrator who sends on its message. */
        WORD,
        PASSWORD,
        TOKEN,
        CERTIFICATE,
        MACHINE,
        /** Another machine, which has connected its user as a client. */
        GUEST
    }

    /** The detail tells one credential of that kind from another. */
    record Key(String user, Means means, String detail) {}

    /** The numbers of the other machines' queues that it has been allowed to read, if it has a scope. */
    public final Set<Integer> remoteQueues = new HashSet<>(0);

    final Key key;
    volatile boolean ended;
    Set<String> trustees = Set.of();
    Map<String, Rights> scope = Map.of();
    String tokenName = "";
    long expiresMs = Long.MAX_VALUE;
    long version = -1;
    boolean administrator;

    private final Sender sender;
    private final Usage usage;

    Caller(Key key, Usage usage) {
        this.key = key;
        this.usage = usage;
        this.sender = Sender.of(key.user(), false);
    }

    /** For a connection that has not signed in, or that only holds locks. */
    public static Caller nobody() {
        Caller nobody = new Caller(new Key("nobody", Means.WORD, ""), new Usage());
        nobody.ended = true;
        return nobody;
    }

    /** Any thread. */
    public String name() {
        return key.user();
    }

    /** What its messages have to carry. Any thread. */
    public Sender sender() {
        return sender;
    }

    /** As this machine vouches for it. Unlike {@link #sender}, that says whether it is an administrator now. */
    public Sender vouchedFor() {
        return Sender.of(name(), isAdministrator());
    }

    /** Any thread. */
    public Usage usage() {
        return usage;
    }

    /** Whether its credential no longer holds. That is final. Any thread. */
    public boolean hasEnded() {
        return ended;
    }

    /** On its own machine, whatever its token's scope. */
    public boolean isAdministrator() {
        return administrator;
    }

    /** Whether it is this machine's administrator, whose rights only a scope can narrow. */
    public boolean outranksLists() {
        return administrator && key.means() != Means.MACHINE;
    }

    /** Whether it may do everything. */
    public boolean administers() {
        return outranksLists() && scope.isEmpty();
    }

    public boolean isScoped() {
        return !scope.isEmpty();
    }

    public boolean isGuest() {
        return key.means() == Means.GUEST;
    }

    public boolean usesToken() {
        return key.means() == Means.TOKEN;
    }

    /** Whether an entry for that trustee applies to it. */
    public boolean isCoveredBy(String trustee) {
        return trustees.contains(trustee);
    }

    /** Whether it has the power of one of the groups that are always there. A scope gives none. */
    public boolean actsAs(String group) {
        return administers() || (scope.isEmpty() && trustees.contains(group));
    }

    /** The most that its credential lets it do with the queue of that standard path. */
    public Rights scopeOf(String path) {
        if (scope.isEmpty()) {
            return Rights.MANAGE;
        }
        Rights named = scope.getOrDefault(Address.fold(path), Rights.NONE)
                .and(scope.getOrDefault(Tokens.EVERY_QUEUE, Rights.NONE));
        return named.isEmpty() ? named : named.and(Rights.GET_QUEUE_PROPERTIES);
    }

    /** Whether its scope has any queue of that machine to receive from. */
    public boolean scopeReceivesOn(String machine) {
        String prefix = Trustees.on(machine, "");
        return scope.entrySet().stream()
                .anyMatch(each -> each.getValue().contains(Rights.RECEIVE)
                        && (each.getKey().startsWith(prefix) || each.getKey().equals(Tokens.EVERY_QUEUE)));
    }

    @Override
    public String toString() {
        return tokenName.isEmpty() ? name() : name() + " (token " + tokenName + ")";
    }
}
