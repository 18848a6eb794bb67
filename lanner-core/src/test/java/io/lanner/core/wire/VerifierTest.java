package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerifierTest {
    /** The example of RFC 7677, section 3. */
    @Test
    void itsProofsAreThoseOfScramSha256() {
        String nonce = "rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0";
        String salt = "W22ZaJ0SNY7soEsUEjb6gQ==";
        Bytes exchange =
                Bytes.of(("n=user,r=rOprNGfwEbeRWgbNEkqO,r=" + nonce + ",s=" + salt + ",i=4096,c=biws,r=" + nonce)
                        .getBytes(UTF_8));
        Verifier.Secret secret =
                Verifier.Secret.of("pencil", Bytes.of(Base64.getDecoder().decode(salt)), 4096);
        Verifier kept = secret.verifier();

        assertThat(secret.proof(exchange).toArray())
                .asBase64Encoded()
                .isEqualTo("dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=");
        assertThat(kept.signature(exchange).toArray())
                .asBase64Encoded()
                .isEqualTo("6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=");
        assertThat(kept.acceptsProof(secret.proof(exchange), exchange)).isTrue();
        assertThat(kept.acceptsProof(secret.proof(Bytes.EMPTY), exchange)).isFalse();
        assertThat(kept.acceptsProof(kept.storedKey(), exchange)).isFalse();
        assertThat(Stream.of("pencil", "Pencil", "").map(kept::accepts)).containsExactly(true, false, false);
    }

    @Test
    void aWeakHashIsNotTaken() {
        Encoder out = new Encoder(128);
        Verifier.Secret.of("pencil", Bytes.of(new byte[Verifier.SALT_BYTES]), 4096)
                .verifier()
                .encode(out);

        assertThatThrownBy(() -> Verifier.decode(new Decoder(out.bytes()))).hasMessageContaining("too weak");
    }
}
