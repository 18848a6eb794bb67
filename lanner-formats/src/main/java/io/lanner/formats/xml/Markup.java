package io.lanner.formats.xml;

import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.Limits;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes tags and text in .NET's layout. A StAX writer will not do, since the references to control characters that
 * .NET reads are not legal XML.
 */
final class Markup {
    private final StringBuilder out = new StringBuilder("<?xml version=\"1.0\"?>");
    private int depth;
    private boolean tagOpen;

    /** The depth of the outermost open element that has text, within which a line end would be more text. */
    private int textDepth = Integer.MAX_VALUE;

    void start(String name) {
        Limits.checkDepth(depth + 1);
        Limits.checkSize(out.length());
        closeTag();
        newLine();
        out.append('<').append(name);
        tagOpen = true;
        depth++;
    }

    void attribute(String name, String value) {
        out.append(' ').append(name).append("=\"");
        escape(value, true);
        out.append('"');
    }

    /** Stops indenting until the open element ends. */
    void expectText() {
        textDepth = Math.min(textDepth, depth);
    }

    void text(String text) {
        if (text.isEmpty()) {
            return;
        } else if (tagOpen && text.isBlank()) {
            // Or .NET reads it as empty.
            attribute("xml:space", "preserve");
        }
        closeTag();
        expectText();
        escape(text, false);
    }

    void end(String name) {
        depth--;
        if (tagOpen) {
            out.append(" />");
            tagOpen = false;
        } else {
            newLine();
            out.append("</").append(name).append('>');
        }
        if (depth < textDepth) {
            textDepth = Integer.MAX_VALUE;
        }
    }

    byte[] toBytes() {
        return Conversions.utf8(out.toString());
    }

    private void closeTag() {
        if (tagOpen) {
            out.append('>');
            tagOpen = false;
        }
    }

    private void newLine() {
        if (textDepth == Integer.MAX_VALUE) {
            out.append("\r\n");
            for (int i = 0; i < depth; i++) {
                out.append("  ");
            }
        }
    }

    private void escape(String text, boolean inAttribute) {
        Limits.checkSize((long) out.length() + text.length());
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            String reference = reference(text.charAt(i), inAttribute);
            if (reference != null) {
                out.append(text, copied, i).append(reference);
                copied = i + 1;
            }
        }
        out.append(copied == 0 ? text : text.substring(copied));
    }

    /** Unlike .NET, this escapes whatever a standard parser would normalise. */
    private static @Nullable String reference(char c, boolean inAttribute) {
        boolean raw = (c >= ' ' && c < '\uFFFE') || (!inAttribute && (c == '\n' || c == '\t'));
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '"' -> inAttribute ? "&quot;" : null;
            default -> raw ? null : "&#x" + Integer.toHexString(c).toUpperCase(Locale.ROOT) + ";";
        };
    }
}
