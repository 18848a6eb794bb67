package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Verifier;
import org.jspecify.annotations.Nullable;

/** A user's name and secret. It keeps what it has worked out, since stretching a password again would slow each reconnection. */
public final class Credential {
    /** For a connection that needs none, or that has shown a certificate. */
    public static final Credential NONE = new Credential("", "");

    final String user;
    final String secret;
    private volatile Verifier.@Nullable Secret known;

    /** A service token stands for its user, whatever name is given. */
    public Credential(String user, String password) {
        boolean token = password.strip().startsWith(Protocol.TOKEN_PREFIX);
        // A token's file ends with a line end, which is no part of it.
        this.secret = token || user.equalsIgnoreCase(Trustees.OWNER) ? password.strip() : password;
        this.user = token ? Protocol.TOKEN_USER + Verifier.ofRandom(secret).id() : user;
        Limits.checkLength(
                user, Trustees.NAME_CHARS + Trustees.ENTERPRISE.length(), "the user's name", ErrorCode.ACCESS_DENIED);
        Limits.checkLength(secret, Protocol.PASSWORD_CHARS, "the password", ErrorCode.ACCESS_DENIED);
    }

    /** It is the client that says whether a secret is stretched, or an impostor could ask for a proof that is quick to crack. */
    Verifier.Secret secretFor(Reply.Challenge challenge) {
        if (user.equalsIgnoreCase(Trustees.OWNER) || user.startsWith(Protocol.TOKEN_USER)) {
            return Verifier.Secret.of(secret, Bytes.EMPTY, 0);
        }
        if (!Verifier.isStrong(challenge.iterations()) || challenge.salt().length() != Verifier.SALT_BYTES) {
            throw Link.impostor();
        }
        Verifier.Secret last = known;
        if (last == null
                || last.verifier().iterations() != challenge.iterations()
                || !last.verifier().salt().hasSameContent(challenge.salt())) {
            last = Verifier.Secret.of(secret, challenge.salt(), challenge.iterations());
            known = last;
        }
        return last;
    }
}
