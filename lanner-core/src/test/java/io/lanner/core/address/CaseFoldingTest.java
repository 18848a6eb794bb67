package io.lanner.core.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseFoldingTest {
    @ParameterizedTest
    @CsvSource({"ORDERS, orders", "ΟΔΟΣ, οδος", "οδοσ, οδος", "CAFÉ, café", "STRAẞE, straße", "𐐀, 𐐨"})
    void joinsNamesThatDifferInCase(String one, String other) {
        assertThat(Address.fold(one)).isEqualTo(Address.fold(other));
    }

    @ParameterizedTest
    @CsvSource({"sır, sir", "İ, I", "maße, masse", "café, cafe"})
    void keepsDifferentLettersApart(String one, String other) {
        assertThat(Address.fold(one)).isNotEqualTo(Address.fold(other));
    }

    @Test
    void everyCharacterFoldsToAStableKeyHoweverItIsComposed() {
        for (int codePoint = 0; codePoint < 0x20000; codePoint++) {
            String typed = Character.toString(codePoint);
            String key = Address.fold(typed);

            assertThat(Address.fold(key)).isEqualTo(key);
            assertThat(Address.fold(Normalizer.normalize(typed, Normalizer.Form.NFD)))
                    .isEqualTo(key);
        }
    }

    @Test
    @ResourceLock(Resources.LOCALE)
    void aTurkishLocaleChangesNothing() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(Address.fold("INVOICES")).isEqualTo("invoices");
            assertThat(Address.fold("INVOICÉS")).isEqualTo("invoicés");
            assertThat(Address.parse("direct=os:MAIN/PRIVATE$/q")).hasToString("main/private$/q");
        } finally {
            Locale.setDefault(before);
        }
    }
}
