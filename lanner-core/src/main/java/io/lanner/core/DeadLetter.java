package io.lanner.core;

/**
 * Why a message lies in a dead-letter queue.
 *
 * @param destination the queue that it was on its way to
 * @param reason the cause, in words
 */
public record DeadLetter(Acknowledgment acknowledgment, String destination, String reason) {}
