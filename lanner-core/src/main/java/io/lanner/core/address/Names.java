package io.lanner.core.address;

/** What a queue name, a subqueue name and a label may hold. */
final class Names {
    /** Normalisation turns this into a semicolon, so a folded name would look as if it had a subqueue. */
    private static final int GREEK_QUESTION_MARK = 0x37E;

    private static final String FORBIDDEN = "\\/;+,\"";
    private static final String QUEUE_FORM = "a name such as orders, without \\ / ; + , or \"";
    private static final String SUBQUEUE_FORM = "a subqueue such as orders;poison";
    private static final String LABEL_FORM = "Label:Incoming orders";

    private Names() {}

    static void checkQueue(String name) {
        checkName("queue name", name, Address.MAX_NAME_LENGTH, QUEUE_FORM);
        if (name.endsWith("$")) {
            checkNotReserved(CaseFolding.fold(name));
        }
    }

    static void checkSubqueue(String name) {
        checkName("subqueue name", name, Address.MAX_SUBQUEUE_LENGTH, SUBQUEUE_FORM);
        if (Ascii.is(name, SystemKind.JOURNAL.suffix())) {
            throw new Malformed("the subqueue name journal is reserved", SUBQUEUE_FORM);
        }
    }

    static void checkList(String name) {
        checkName("list's name", name, Address.MAX_NAME_LENGTH, "List:stores");
    }

    static void checkLabel(String label) {
        checkLength("label", label, Address.MAX_LABEL_LENGTH, LABEL_FORM);
        checkPrintable("label", label, LABEL_FORM);
    }

    static void checkLength(String what, String text, int maxLength, String rightForm) {
        if (text.isEmpty()) {
            throw new Malformed("the " + what + " is empty", rightForm);
        }
        if (text.length() > maxLength) {
            throw new Malformed(
                    "the " + what + " has " + text.length() + " characters and the limit is " + maxLength, rightForm);
        }
    }

    /** Control characters, line breaks, and surrogates, which are code points only when unpaired. */
    static boolean isUnprintable(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.CONTROL
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    private static void checkName(String what, String name, int maxLength, String rightForm) {
        checkLength(what, name, maxLength, rightForm);
        checkPrintable(what, name, rightForm);
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (FORBIDDEN.indexOf(c) >= 0 || c == GREEK_QUESTION_MARK) {
                throw new Malformed("the " + what + " contains " + Quoting.quote(c), rightForm);
            }
        }
        // Unlike isWhitespace this counts no-break spaces, and tabs were refused as control characters.
        if (Character.isSpaceChar(name.charAt(0)) || Character.isSpaceChar(name.charAt(name.length() - 1))) {
            throw new Malformed("the " + what + " starts or ends with white space", rightForm);
        }
    }

    private static void checkPrintable(String what, String text, String rightForm) {
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (isUnprintable(codePoint)) {
                throw new Malformed("the " + what + " contains the unprintable " + Quoting.quote(codePoint), rightForm);
            }
            at += Character.charCount(codePoint);
        }
    }

    private static void checkNotReserved(String folded) {
        if (SystemKind.ofPathName(folded) != null) {
            throw new Malformed("the name " + folded + " is reserved", "./" + folded + " for the system queue");
        }
        if (folded.equals(PathNames.PRIVATE) || folded.equals(PathNames.SYSTEM)) {
            throw new Malformed("the name " + folded + " is reserved", PathNames.FORM);
        }
    }
}
