package io.lanner.benchmarks.load;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** What Jackson and the disk allow an export or an import, with no queue beneath. */
final class BareJson {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().rootValueSeparator("\n").build();

    private BareJson() {}

    /** Writes lines that have the fields of an export's first, and these bodies, and syncs them. */
    static void write(Path model, Path file, int lines, boolean text, Supplier<byte[]> bodies) throws IOException {
        Map<String, String> fields = new LinkedHashMap<>();
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), model)) {
            json.nextToken();
            for (String name; (name = json.nextName()) != null && !name.startsWith("body"); ) {
                json.nextToken();
                fields.put(name, json.getString());
            }
        }
        try (FileOutputStream raw = new FileOutputStream(file.toFile());
                JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), Copies.buffered(raw))) {
            for (int line = 0; line < lines; line++) {
                fields.forEach(json.writeStartObject()::writeStringProperty);
                byte[] body = bodies.get();
                (text
                                ? json.writeName("body").writeUTF8String(body, 0, body.length)
                                : json.writeBinaryProperty("bodyBase64", body))
                        .writeEndObject();
            }
            json.flush();
            raw.getFD().sync();
        }
    }

    /** Reads every value, and returns how many bodies there were. */
    static long read(Path file) {
        long bodies = 0;
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), file)) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.VALUE_STRING) {
                    int length = json.currentName().equals("bodyBase64")
                            ? json.getBinaryValue().length
                            : json.getString().length();
                    bodies += length > 0 && json.currentName().startsWith("body") ? 1 : 0;
                }
            }
        }
        return bodies;
    }
}
