package io.lanner.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.Texts;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.engine.state.Member;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Words the reports of a traced message as MSMQ does, and adds the whole path. Relays cannot see messages, so only the ends report. */
final class Reports {
    /** Between the machines of a path. */
    static final String STEP = " > ";

    private Reports() {}

    /** Where those about a message with that note go. Empty if that has been unset since. */
    static String queueFor(Context context, Provenance note) {
        Member source = note.local() ? null : context.roster().named(note.source());
        return context.listings()
                .topology()
                .of(source == null ? context.self() : source.id())
                .reportQueue();
    }

    static Envelope compose(Context context, MessageId id, MessageId traced, Provenance note) {
        List<String> path = List.of(note.reason().split(STEP, -1));
        int hops = note.local() ? 0 : path.size() - 1;
        long nowMs = context.time().wallMs();
        String label = String.format(
                Locale.ROOT,
                "%.4s:%04x:%02x %s at %s",
                traced.incarnation(),
                traced.counter() & 0xFFFF,
                hops,
                note.local() ? "sent from " + path.get(0) + " to " + path.get(1) : "received by " + path.get(hops),
                Instant.ofEpochMilli(nowMs));
        String body = line("MESSAGE ID", traced)
                + line(
                        "TARGET QUEUE",
                        Relocation.fromAfar(path.get(path.size() - 1), note.destination())
                                .replace("&", "&amp;")
                                .replace("<", "&lt;"))
                + (note.local() ? line("NEXT HOP", path.get(1)) : "")
                + line("HOP COUNT", hops)
                + line("ROUTE", String.join(",", path));
        Bytes text = Bytes.of(body.getBytes(UTF_8));
        Bytes properties = new Properties(
                        Texts.cut(label, Limits.MESSAGE_LABEL_CHARS),
                        "text/plain",
                        traced.toString(),
                        "",
                        "",
                        0,
                        0,
                        Bytes.EMPTY,
                        Map.of(),
                        Bytes.EMPTY)
                .encode();
        return new Envelope(
                id,
                nowMs,
                0,
                false,
                0,
                Terms.reporting(Acknowledgment.REPORT, Protection.NONE),
                Sender.OWNER,
                Bytes.EMPTY,
                text.length(),
                properties,
                text);
    }

    private static String line(String tag, Object value) {
        return "<" + tag + ">" + value + "</" + tag + ">\r\n";
    }
}
