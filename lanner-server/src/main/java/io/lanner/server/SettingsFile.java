package io.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Reads a TOML file of settings. A class apart, so that a server without a file never loads the parser. */
final class SettingsFile {
    /** Far more than all settings with comments, and keeps a file named by mistake out of memory. */
    private static final int MOST_BYTES = 256 << 10;

    private SettingsFile() {}

    static Map<Setting, Stated> read(Path file) {
        Map<Setting, Stated> stated = new EnumMap<>(Setting.class);
        Map<Setting, Integer> lines = new EnumMap<>(Setting.class);
        for (TomlEntry entry : TomlEntry.allOf(file, text(file))) {
            Setting setting = settingOf(entry);
            Integer earlier = lines.put(setting, entry.line());
            if (earlier != null) {
                throw entry.mistake(
                        "'" + setting.key() + "' is set twice, here and on line " + earlier + "; remove one");
            }
            stated.put(
                    setting,
                    new Stated(
                            valueOf(entry, setting),
                            entry.place() + ": " + entry.key(),
                            false,
                            file.resolveSibling("")));
        }
        return stated;
    }

    private static Setting settingOf(TomlEntry entry) {
        if (entry.kind() == TomlEntry.Kind.SECTION) {
            throw entry.mistake("there is no section [" + entry.key() + "]; put the settings at the top level");
        }
        Setting setting = Setting.nearest(entry.key(), Setting::key);
        if (!setting.key().equalsIgnoreCase(entry.key())) {
            throw entry.mistake("there is no setting '" + entry.key() + "'; the nearest is '" + setting.key() + "'");
        }
        return setting;
    }

    /** As a flag would have it. */
    private static String valueOf(TomlEntry entry, Setting setting) {
        boolean fits =
                entry.kind() == TomlEntry.Kind.SINGLE || (entry.kind() == TomlEntry.Kind.LIST && setting.takesList());
        if (!fits) {
            throw entry.mistake("'" + entry.key() + "' takes "
                    + (setting.takesList() ? "a list of texts" : "one text or whole number") + "; put text in quotes");
        }
        if (entry.values().isEmpty()) {
            throw entry.mistake("'" + entry.key() + "' is an empty list; remove the line");
        }
        return String.join(",", entry.values());
    }

    /** Windows PowerShell writes UTF-16, with a byte order mark. Bytes that are not text matter only outside comments. */
    private static String text(Path file) {
        try (var in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new SettingException(file + " is over 256 KiB, too large for settings; check the path", null);
            }
            boolean wide = bytes.length > 0 && Byte.toUnsignedInt(bytes[0]) >= 0xFE;
            String text = new String(bytes, wide ? UTF_16 : UTF_8);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (NoSuchFileException e) {
            throw new SettingException("there is no settings file " + file + "; check the path", e);
        } catch (IOException e) {
            throw new SettingException("cannot read the settings in " + file + ": " + e, e);
        }
    }
}
