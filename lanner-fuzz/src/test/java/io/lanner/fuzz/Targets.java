package io.lanner.fuzz;

import io.lanner.ClientSubjects;
import io.lanner.ImportSubject;
import io.lanner.amqp.WholeFramesSubject;
import io.lanner.amqp.message.AmqpSubjects;
import io.lanner.cli.receive.LookupSubject;
import io.lanner.cli.send.LinesSubject;
import io.lanner.component.CallLogSubject;
import io.lanner.core.address.AddressSubjects;
import io.lanner.core.wire.WireSubjects;
import io.lanner.engine.BackupSubject;
import io.lanner.engine.EngineSubjects;
import io.lanner.engine.SealSubject;
import io.lanner.engine.access.AccessSubjects;
import io.lanner.formats.FormatSubjects;
import io.lanner.http.HttpSubjects;
import io.lanner.msmq.binary.PacketSubjects;
import io.lanner.msmq.srmp.SrmpSubjects;
import io.lanner.store.StateSubject;
import io.lanner.store.StoreSubjects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every target by its name. Subjects live in their decoders' packages, to reach what is not public. */
final class Targets {
    private static final Map<String, Supplier<List<Subject>>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("addresses", AddressSubjects::all);
        ALL.put("xml", FormatSubjects::xml);
        ALL.put("binary", FormatSubjects::binary);
        ALL.put("store", StoreSubjects::all);
        ALL.put("amqp", () -> with(AmqpSubjects.all(), WholeFramesSubject.subject()));
        ALL.put(
                "text",
                () -> with(
                        TextSubjects.all(),
                        HttpSubjects.percent(),
                        HttpSubjects.query(),
                        HttpSubjects.headers(),
                        HttpSubjects.json(),
                        HttpSubjects.cursor(),
                        LookupSubject.subject(),
                        LinesSubject.subject()));
        ALL.put("client", () -> with(ClientSubjects.all(), CallLogSubject.subject(), ConnectorSubjects.definition()));
        ALL.put("imports", () -> List.of(ImportSubject.subject()));
        ALL.put("msmq-binary", PacketSubjects::all);
        ALL.put("srmp", SrmpSubjects::all);
        ALL.put("mail", () -> List.of(ConnectorSubjects.mail()));
        ALL.put("frames", WireSubjects::frames);
        ALL.put("messages", WireSubjects::messages);
        ALL.put("access", () -> with(AccessSubjects.all(), SealSubject.subject(), HttpSubjects.authorization()));
        ALL.put("links", EngineSubjects::links);
        ALL.put("changes", () -> with(EngineSubjects.changes(), StateSubject.subject()));
        ALL.put("backups", () -> List.of(BackupSubject.subject()));
    }

    private Targets() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static Target named(String name) {
        return new Target(ALL.get(name).get());
    }

    private static List<Subject> with(List<Subject> subjects, Subject... more) {
        return Stream.concat(subjects.stream(), Stream.of(more)).toList();
    }
}
