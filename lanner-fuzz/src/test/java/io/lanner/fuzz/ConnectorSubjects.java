package io.lanner.fuzz;

import static io.lanner.fuzz.Claims.claim;

import io.lanner.connectors.UnconvertibleException;
import io.lanner.connectors.mail.IncomingMail;
import io.lanner.core.Limits;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class ConnectorSubjects {
    private ConnectorSubjects() {}

    static Subject definition() {
        Connector seed = new Connector(
                "inbox",
                Kind.IMAP,
                "mail",
                Map.of(Option.HOST, List.of("mail.example"), Option.USER, List.of("a"), Option.INTERVAL, List.of("1m")),
                true,
                true);
        return Subject.ofBytes(
                "Connector",
                new RoundTrip<>(Connector::decode, Connector::encode),
                () -> Stream.of(seed.encode().toArray()));
    }

    static Subject mail() {
        return Subject.ofBytes(
                "IncomingMail",
                raw -> {
                    try {
                        claim(
                                IncomingMail.read(raw).build().label().length() <= Limits.MESSAGE_LABEL_CHARS,
                                "its label fits");
                        return true;
                    } catch (UnconvertibleException e) {
                        return false;
                    }
                },
                Subject.utf8(
                        "From: =?utf-8?Q?Ren=C3=A9?= <a@b.c>\r\nSubject: =?iso-8859-1?B?6Q==?=\r\n x\r\nContent-Type: text/html; charset=latin1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n=E9",
                        "Content-Type: image/png; name*=utf-8''%C3%A9\r\nContent-Disposition: attachment; filename*0=a; filename*1=b\r\nContent-Transfer-Encoding: base64\r\n\r\nAAAA",
                        "Content-Type: multipart/mixed;\r\n boundary=b\r\n\r\n--b\r\n\r\na\r\n--b--"));
    }
}
