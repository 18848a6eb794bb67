package io.lanner.engine.link;

/**
 * What a host gives its engine for dealing with other machines.
 *
 * @param forwards false if it dials only for a call that needs an answer, as when a short command opens a directory
 */
public record Uplink(Network network, Notary notary, boolean forwards) {}
