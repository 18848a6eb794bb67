package io.lanner.core.address;

import java.text.Normalizer;
import java.util.Locale;

/** Decides which names are the same. A change here can merge or split queues that already exist. */
final class CaseFolding {
    private static final int DOTLESS_I = 0x131;

    private CaseFolding() {}

    static String fold(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) >= 0x80) {
                return foldUnicode(name);
            }
        }
        // Normalizer loads its tables on first use, which a short command would notice.
        return name.toLowerCase(Locale.ROOT);
    }

    private static String foldUnicode(String name) {
        // Some accented letters have a composed form in only one case, so fold them taken apart.
        String decomposed = Normalizer.normalize(name, Normalizer.Form.NFD);
        var folded = new StringBuilder(decomposed.length());
        int at = 0;
        while (at < decomposed.length()) {
            int letter = decomposed.codePointAt(at);
            // Going through the capital joins variants such as final sigma, but would also join two Turkish letters.
            folded.appendCodePoint(letter == DOTLESS_I ? letter : Character.toLowerCase(Character.toUpperCase(letter)));
            at += Character.charCount(letter);
        }
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }
}
