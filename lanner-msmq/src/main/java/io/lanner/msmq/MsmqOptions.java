package io.lanner.msmq;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How MSMQ's protocols are served. A port of 0 is any that is free, and an empty one is none.
 *
 * @param srmpPort for SRMP without TLS
 * @param names further names of this machine. The first is the one that it gives
 * @param srmpUrl how others reach it over SRMP; empty to go by its name and ports
 * @param trust certificates that vouch for HTTPS destinations; empty for the JDK's
 * @param capture a directory in which packets are recorded
 */
public record MsmqOptions(
        List<Peer> peers,
        Optional<Integer> port,
        Optional<Integer> pingPort,
        Optional<Integer> srmpPort,
        List<String> names,
        Optional<URI> srmpUrl,
        Optional<Path> trust,
        Optional<Path> capture) {}
