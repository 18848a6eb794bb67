package io.lanner.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.toml.TomlFactory;

/**
 * A key of a TOML file, with its line. The parser tells no lines but those of syntax errors, so it is given one entry at
 * a time.
 *
 * @param key with its dots, if it has parts
 * @param values its one value, or a list's items
 */
record TomlEntry(Path file, int line, String key, Kind kind, List<String> values) {
    enum Kind {
        SECTION,
        /** Text or a whole number. */
        SINGLE,
        LIST,
        /** Such as a truth value, or a fraction, which would not stay as it was written: 1.10 is 1.1. */
        OTHER
    }

    private static final TomlFactory TOML = new TomlFactory();
    private static final Pattern MAY_GO_ON = Pattern.compile("[^=]*=\\s*(\\[|\"\"\"|''').*");
    private static final String BACKSLASH =
            "in double quotes a backslash starts an escape; put a path in single quotes,"
                    + " like 'C:\\certs\\tls.crt'";

    static List<TomlEntry> allOf(Path file, String text) {
        List<String> lines = text.lines().toList();
        List<TomlEntry> entries = new ArrayList<>();
        for (int start = 0; start < lines.size(); ) {
            String first = lines.get(start).strip();
            boolean isEmpty = first.isEmpty() || (first.startsWith("#") && first.indexOf('\0') < 0);
            start += isEmpty ? 1 : take(file, start + 1, lines.subList(start, lines.size()), entries);
        }
        return entries;
    }

    /** Adds the entry that the lines begin with, and returns how many it spans. */
    private static int take(Path file, int line, List<String> lines, List<TomlEntry> entries) {
        int most = MAY_GO_ON.matcher(lines.get(0)).matches() ? lines.size() : 1;
        for (int count = 1; ; count++) {
            String source = String.join("\n", lines.subList(0, count));
            try (JsonParser toml = TOML.createParser(ObjectReadContext.empty(), source + "\n")) {
                entries.add(parse(file, line, source, toml).checked(source));
                return count;
            } catch (JacksonException e) {
                int at = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
                if (at <= count || count == most) {
                    int offset = at <= count ? Math.max(at - 1, 0) : 0;
                    throw mistake(file, line + offset, explain(lines.get(offset), e), e);
                }
            }
        }
    }

    private static TomlEntry parse(Path file, int line, String source, JsonParser toml) {
        List<String> parts = new ArrayList<>();
        while (toml.nextToken() == JsonToken.START_OBJECT && toml.nextName() != null) {
            parts.add(toml.currentName());
        }
        Kind kind = toml.currentToken() == JsonToken.START_ARRAY ? Kind.LIST : Kind.SINGLE;
        List<String> values = new ArrayList<>();
        JsonToken token = kind == Kind.LIST ? toml.nextToken() : toml.currentToken();
        for (; token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT; token = toml.nextToken()) {
            values.add(toml.getString());
        }
        if (source.strip().startsWith("[")) {
            kind = Kind.SECTION;
        } else if (kind == Kind.LIST ? token != JsonToken.END_ARRAY : values.isEmpty()) {
            kind = Kind.OTHER;
        }
        return new TomlEntry(file, line, String.join(".", parts), kind, values);
    }

    /** Refuses what is good TOML and cannot be meant, such as the tab and the line feed in "C:\temp\new". */
    private TomlEntry checked(String source) {
        for (String value : values) {
            if (value.indexOf('\uFFFD') >= 0) {
                throw mistake("this is not UTF-8 text; save the file as UTF-8");
            }
            if (value.chars().anyMatch(Character::isISOControl) && source.contains("\\")) {
                throw mistake(BACKSLASH);
            }
        }
        return this;
    }

    private static String explain(String line, JacksonException e) {
        if (line.indexOf('\0') >= 0 || line.indexOf('\uFFFD') >= 0 || line.indexOf('\uFEFF') >= 0) {
            return "this is not UTF-8 text, or was added in another encoding; save the file as UTF-8";
        }
        if (line.matches(".*[\u2018\u2019\u201C-\u201E].*")) {
            return "it has curly quotes; use straight ones";
        }
        if (line.matches(".*[\\p{Z}\\p{Cf}&&[^ ]].*")) {
            return "it has a no-break space or an invisible character; type the line again";
        }
        if (line.matches("[^=]*=\\s*\".*\\\\.*")) {
            return BACKSLASH;
        }
        return e.getOriginalMessage() + "; write one setting a line, with text in quotes, like port = 18010 or"
                + " quota = \"20GiB\"";
    }

    String place() {
        return place(file, line);
    }

    SettingException mistake(String complaint) {
        return mistake(file, line, complaint, null);
    }

    private static SettingException mistake(Path file, int line, String complaint, @Nullable Throwable cause) {
        return new SettingException(place(file, line) + ": " + complaint, cause);
    }

    private static String place(Path file, int line) {
        return file + ", line " + line;
    }
}
