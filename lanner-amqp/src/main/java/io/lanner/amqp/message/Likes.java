package io.lanner.amqp.message;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A selector's LIKE tests, each replaced by a name that stands for its result. The parser's own would take a text's length
 * to the power of their wildcards.
 */
final class Likes {
    private static final String NAME = "lanner$like";
    private static final String TEXT = "'((?:[^']++|'')*+)'";

    private static final String COMMENT = "(--[^\\r\\n]*+[\\r\\n]|/\\*(?s:.*?)\\*/)";

    /** The parser would end a number before the keyword, as in {@code 1.0LIKE}. */
    private static final Pattern KEYWORD = Pattern.compile("(?i)([\\d.][\\w$]*)?LIKE");

    /** Texts, comments and whole words match too, so that a test is never found inside one. */
    private static final Pattern TOKEN =
            Pattern.compile("(?i)(\"(?:[^\"]++|\"\")*+\"|\\.?[\\w$]++)(?:\\s*+(NOT\\s++)?LIKE\\s*+" + TEXT
                    + "(?:\\s*+ESCAPE\\s*+'([^']|'')')?)?|" + TEXT + "|" + COMMENT + "|-(?=-)");

    record Like(String property, Pattern pattern) {
        /** Unknown for a property that is not there. */
        @Nullable
        Boolean test(@Nullable Object value) {
            return value == null
                    ? null
                    : value instanceof String text && pattern.matcher(text).matches();
        }
    }

    private final Map<String, Like> byName = new HashMap<>();

    /** The operators and brackets, without any that are quoted or in a comment. */
    static String punctuationOf(String selector) {
        return TOKEN.matcher(selector).replaceAll("");
    }

    String replaceIn(String selector) {
        return TOKEN.matcher(selector).replaceAll(token -> Matcher.quoteReplacement(replace(token)));
    }

    @Nullable
    Like named(String name) {
        return byName.get(name);
    }

    private String replace(MatchResult token) {
        if (token.group(6) != null) {
            return " ";
        } else if (token.group().equals("-")) {
            return "- "; // At each pair, the parser would read all the rest in search of a comment's end.
        } else if (KEYWORD.matcher(token.group()).matches()) {
            throw new IllegalArgumentException("LIKE goes between a name and a text");
        } else if (token.group(3) == null) {
            return token.group();
        }
        String name = NAME + byName.size();
        String property = token.group(1).replaceAll("^\"|\"$", "").replace("\"\"", "\"");
        int escape = token.group(4) == null ? -1 : token.group(4).codePointAt(0);
        byName.put(name, new Like(property, compile(token.group(3).replace("''", "'"), escape)));
        return (token.group(2) == null ? "(" : "(NOT ") + name + ")";
    }

    /** What lies between two % can take its first match for good, so nothing is tried twice. */
    private static Pattern compile(String like, int escape) {
        List<StringBuilder> parts = new ArrayList<>(List.of(new StringBuilder()));
        for (PrimitiveIterator.OfInt chars = like.codePoints().iterator(); chars.hasNext(); ) {
            int next = chars.nextInt();
            boolean escaped = next == escape && chars.hasNext();
            next = escaped ? chars.nextInt() : next;
            if (next == '%' && !escaped) {
                parts.add(new StringBuilder());
            } else {
                parts.get(parts.size() - 1)
                        .append(next == '_' && !escaped ? "." : Pattern.quote(Character.toString(next)));
            }
        }
        StringBuilder whole = parts.get(0);
        for (int i = 1; i < parts.size(); i++) {
            whole.append(i < parts.size() - 1 ? "(?>.*?" + parts.get(i) + ")" : ".*" + parts.get(i));
        }
        return Pattern.compile(whole.toString(), Pattern.DOTALL);
    }
}
