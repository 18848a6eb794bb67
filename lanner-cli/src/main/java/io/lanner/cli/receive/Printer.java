package io.lanner.cli.receive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Progress;
import io.lanner.core.Limits;
import io.lanner.formats.ReadableBody;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.MessageJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Writes messages to standard output. No body is held whole. */
final class Printer implements Sink {
    enum Style {
        LINE,
        RAW,
        READABLE,
        JSON;

        static Style of(boolean raw, boolean readable, boolean json) {
            if ((raw || readable) && json) {
                throw Failure.usage((raw ? "--raw" : "--readable") + " and --json cannot be combined; choose one");
            }
            return json ? JSON : raw ? RAW : readable ? READABLE : LINE;
        }
    }

    private final Output out;
    private final Style style;
    private final Progress progress;
    private final MessageJson json = new MessageJson();

    Printer(Output out, Style style, Progress progress) {
        this.out = out;
        this.style = style;
        this.progress = progress;
    }

    @Override
    public int batchLimit() {
        return Limits.BATCH_MESSAGES;
    }

    @Override
    public void accept(List<Message> messages) {
        try {
            for (Message message : messages) {
                print(message);
            }
            out.sync();
        } catch (IOException e) {
            throw new Failure(
                    "cannot write the output (" + e.getMessage() + "); what was not written stays in the queue", e);
        }
    }

    void print(Message message) throws IOException {
        Optional<String> view = style == Style.READABLE ? ReadableBody.of(message) : Optional.empty();
        if (view.isPresent()) {
            out.write((view.get() + "\n").getBytes(UTF_8));
        } else if (style == Style.JSON) {
            JsonLines.write(out, generator -> json.write(message, generator));
        } else {
            try (InputStream body = message.bodyStream()) {
                body.transferTo(out);
            }
            if (style != Style.RAW) {
                out.write('\n');
            }
        }
        progress.add(1, message.bodySize());
        message.releaseBody();
    }
}
