package io.lanner.formats.xml;

import io.lanner.formats.mapping.Refusal;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gets past a standard parser what .NET writes against the standard. A reference to a character that XML forbids, such
 * as NUL, becomes a mark and four hexadecimal digits, for {@link #remove} to turn back. Raw tabs and line ends
 * in attributes become references, or they would be read as spaces. Whatever is malformed is left to the parser.
 */
final class Shield {
    /** The parser's check for repeats among them takes quadratic time. */
    private static final int MAX_ATTRIBUTES = 256;

    /** A noncharacter, so that it seldom needs shielding itself. */
    private static final char MARK = '\uFDD0';

    private static final int DIGITS = 4;
    private static final Pattern NUMERIC_REFERENCE = Pattern.compile("&#(?:x0*(\\p{XDigit}{1,4})|0*([0-9]{1,5}));");
    private static final List<String> PREDEFINED = List.of("&lt;", "&gt;", "&amp;", "&quot;", "&apos;");

    private final String xml;
    private final StringBuilder changed = new StringBuilder();
    private int copied;
    private int at;

    private Shield(String xml) {
        this.xml = xml;
    }

    static String apply(String xml) {
        Shield shield = new Shield(xml);
        while (shield.at < xml.length()) {
            shield.characters('<');
            shield.markup();
        }
        return shield.copied == 0
                ? xml
                : shield.changed.append(xml, shield.copied, xml.length()).toString();
    }

    static String remove(String text) {
        int mark = text.indexOf(MARK);
        if (mark < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length());
        int from = 0;
        for (; mark >= 0; mark = text.indexOf(MARK, from)) {
            plain.append(text, from, mark);
            from = mark + 1 + DIGITS;
            plain.append((char) HexFormat.fromHexDigits(text, mark + 1, from));
        }
        return plain.append(text, from, text.length()).toString();
    }

    /** Goes through text up to its tag, or an attribute's value up to its quote. */
    private void characters(char end) {
        while ((end == '<' ? skipText() : at) < xml.length()) {
            char c = xml.charAt(at);
            if (c == end) {
                return;
            } else if (c == '&') {
                reference();
            } else if (c == MARK) {
                replace(at + 1, marked(c));
            } else if (end != '<' && (c == '\t' || c == '\n' || c == '\r')) {
                replace(at + 1, "&#" + (int) c + ";");
            } else {
                at++;
            }
        }
    }

    private void reference() {
        if (xml.startsWith("&#", at)) {
            Matcher numeric = NUMERIC_REFERENCE.matcher(xml).region(at, xml.length());
            if (numeric.lookingAt()) {
                int c = numeric.group(1) != null
                        ? Integer.parseInt(numeric.group(1), 16)
                        : Integer.parseInt(numeric.group(2));
                if (c <= Character.MAX_VALUE) {
                    replace(numeric.end(), marked((char) c));
                    return;
                }
            }
        } else if (!isPredefined()) {
            throw new Refusal("it refers to an entity or has a bare ampersand; only XML's own five entities are read");
        }
        at++;
    }

    private boolean isPredefined() {
        for (String entity : PREDEFINED) {
            if (xml.startsWith(entity, at)) {
                return true;
            }
        }
        return false;
    }

    private void markup() {
        char kind = at + 1 < xml.length() ? xml.charAt(at + 1) : '>';
        if (kind == '?') {
            at = after("?>", 2);
        } else if (kind != '!') {
            tag();
        } else if (xml.startsWith("<!--", at)) {
            at = after("-->", 4);
        } else if (xml.startsWith("<![CDATA[", at)) {
            for (int end = after("]]>", 0); at < end; ) {
                if (xml.charAt(at) == MARK) {
                    replace(at + 1, marked(MARK));
                } else {
                    at++;
                }
            }
        } else {
            throw new Refusal("it has a DTD, which is never read");
        }
    }

    private void tag() {
        int attributes = 0;
        while (skipPlain() < xml.length()) {
            char c = xml.charAt(at++);
            if (c == '>') {
                return;
            } else if (c == '"' || c == '\'') {
                if (++attributes > MAX_ATTRIBUTES) {
                    throw new Refusal("an element has more than " + MAX_ATTRIBUTES + " attributes");
                }
                characters(c);
                at++;
            }
        }
    }

    /** This and the next pass over what needs no care, which is nearly all, with the place in a local variable. */
    private int skipPlain() {
        int next = at;
        while (next < xml.length() && xml.charAt(next) > '>') {
            next++;
        }
        at = next;
        return next;
    }

    private int skipText() {
        int next = at;
        while (next < xml.length() && xml.charAt(next) != '<' && xml.charAt(next) != '&' && xml.charAt(next) != MARK) {
            next++;
        }
        at = next;
        return next;
    }

    private int after(String end, int opening) {
        int found = xml.indexOf(end, at + opening);
        return found < 0 ? xml.length() : found + end.length();
    }

    private void replace(int end, String replacement) {
        changed.append(xml, copied, at).append(replacement);
        copied = end;
        at = end;
    }

    private static String marked(char c) {
        return MARK + HexFormat.of().toHexDigits(c);
    }
}
