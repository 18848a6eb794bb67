package io.lanner.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AccountTest {
    private final Account account = new Account("lane");

    @Test
    void aLossARepeatOrAChangedBodyIsCaught() {
        account.onDelivered(account.bodyOf(1));
        account.onRemoved();

        assertThatThrownBy(() -> account.onDelivered(account.bodyOf(3))).hasMessageContaining("the next message");
        assertThatThrownBy(() -> account.onDelivered(account.bodyOf(1))).hasMessageContaining("the next message");
        assertThatThrownBy(() -> account.onDelivered(account.bodyOf(2) + "x")).hasMessageContaining("is whole");
    }

    @Test
    void aMessageWhoseRemovalWasInDoubtMayComeAgain() {
        account.onSent();
        account.onDelivered(account.bodyOf(1));
        account.onDelivered(account.bodyOf(1));

        assertThat(account.waiting()).isZero();
    }
}
