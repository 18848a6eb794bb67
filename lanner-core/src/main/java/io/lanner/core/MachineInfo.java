package io.lanner.core;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A member of the enterprise, as this machine knows it.
 *
 * @param addresses where it is dialled, in order; empty if it only dials out
 * @param self whether it is this machine
 * @param controller whether it is one of those that keep the directory
 * @param certified when its certificate was last issued
 * @param problem why it is not connected, or what is wrong with it; otherwise empty
 * @param site empty if it is in none
 * @param router whether it relays for others
 * @param reportQueue where the traces of its messages go, or empty
 * @param gatewayFor the MSMQ machines to which the others send through it
 */
public record MachineInfo(
        String name,
        UUID id,
        List<String> addresses,
        boolean self,
        boolean controller,
        boolean removed,
        boolean connected,
        Instant certified,
        String problem,
        String site,
        boolean router,
        String reportQueue,
        List<String> gatewayFor) {}
