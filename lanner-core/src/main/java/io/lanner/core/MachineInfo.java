package io.lanner.core;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A member of the enterprise, as this machine knows it.
 *
 * @param addresses where it is dialled, in order; empty if it only dials out
 * @param self whether it is this machine
 * @param controller whether it is the one that invites and removes
 * @param certified when its certificate was last issued
 * @param problem why it is not connected, or what is wrong with it; otherwise empty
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
        String problem) {}
