package io.lanner.core.wire;

import io.lanner.core.AccessList;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.UserInfo;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The encoding of what is told about users, tokens and access lists. */
public final class AccessViews {
    private AccessViews() {}

    public static void put(@Nullable Verifier password, Encoder out) {
        out.putBoolean(password != null);
        if (password != null) {
            password.encode(out);
        }
    }

    public static @Nullable Verifier getPassword(Decoder in) {
        Verifier password = in.getBoolean() ? Verifier.decode(in) : null;
        if (password != null && password.iterations() == 0) {
            throw Decoder.garbled("a password's hash is too weak");
        }
        return password;
    }

    public static void put(AccessList list, Encoder out) {
        out.putString(list.owner())
                .putList(
                        list.entries(),
                        (entry, each) -> each.putString(entry.trustee())
                                .putInt(entry.allowed().mask())
                                .putInt(entry.denied().mask()));
    }

    public static AccessList getList(Decoder in) {
        return new AccessList(
                in.getString(),
                in.getList(each ->
                        new AccessList.Entry(each.getString(), new Rights(each.getInt()), new Rights(each.getInt()))));
    }

    public static void put(TokenInfo token, Encoder out) {
        put(token.scope(), out.putString(token.name()).putString(token.user()));
        out.putLong(token.expires().toEpochMilli());
    }

    public static TokenInfo getToken(Decoder in) {
        return new TokenInfo(in.getString(), in.getString(), getScope(in), Instant.ofEpochMilli(in.getLong()));
    }

    static void put(Map<String, Rights> scope, Encoder out) {
        out.putList(
                scope.entrySet(),
                (queue, each) ->
                        each.putString(queue.getKey()).putInt(queue.getValue().mask()));
    }

    static Map<String, Rights> getScope(Decoder in) {
        Map<String, Rights> scope = new TreeMap<>();
        for (int left = in.getCount(2 * Integer.BYTES); left > 0; left--) {
            scope.put(in.getString(), new Rights(in.getInt()));
        }
        return Collections.unmodifiableMap(scope);
    }

    static void put(UserInfo user, Encoder out) {
        out.putString(user.name()).putStrings(user.groups()).putBoolean(user.hasPassword());
        out.putStrings(user.certificates()).putBoolean(user.disabled());
    }

    static UserInfo getUser(Decoder in) {
        return new UserInfo(
                in.getString(),
                in.getList(Decoder::getString),
                in.getBoolean(),
                in.getList(Decoder::getString),
                in.getBoolean());
    }
}
