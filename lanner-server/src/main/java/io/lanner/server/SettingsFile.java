package io.lanner.server;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.toml.TomlFactory;

/** Reads a TOML file of settings. A class apart, so that a server without a file never loads the parser. */
final class SettingsFile {
    private SettingsFile() {}

    static Map<Setting, Stated> read(Path file) {
        Map<Setting, Stated> stated = new EnumMap<>(Setting.class);
        try (JsonParser toml = new TomlFactory().createParser(ObjectReadContext.empty(), text(file))) {
            toml.nextToken();
            for (String key = toml.nextName(); key != null; key = toml.nextName()) {
                if (toml.nextToken() == JsonToken.START_OBJECT) {
                    throw new SettingException(
                            file + ": there is no section [" + key + "]; put the settings at the top level", null);
                }
                Setting setting = Setting.nearest(key, Setting::key);
                if (!setting.key().equalsIgnoreCase(key)) {
                    throw new SettingException(
                            file + ": there is no setting '" + key + "'; the nearest is '" + setting.key() + "'", null);
                }
                if (!toml.currentToken().isScalarValue() || toml.currentToken().isBoolean()) {
                    throw new SettingException(file + ": '" + key + "' takes one text or number", null);
                }
                if (stated.put(
                                setting,
                                new Stated(toml.getString(), key + " in " + file, false, file.resolveSibling("")))
                        != null) {
                    throw new SettingException(file + ": '" + setting.key() + "' is set twice; remove one", null);
                }
            }
            return stated;
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new SettingException(
                    file + line + ": " + e.getOriginalMessage()
                            + "; write each setting once, like port = 18010 or quota = \"20GiB\"",
                    e);
        }
    }

    private static String text(Path file) {
        try {
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new SettingException(file + " is not UTF-8 text; save it as UTF-8", e);
        } catch (NoSuchFileException e) {
            throw new SettingException("there is no settings file " + file + "; check the path", e);
        } catch (IOException e) {
            throw new SettingException("cannot read the settings in " + file + ": " + e, e);
        }
    }
}
