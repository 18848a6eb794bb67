package io.lanner.engine.foreign;

/**
 * A transactional message's place, as MSMQ counts. All three numbers are unsigned.
 *
 * @param sequence each of a sender's is higher than the last for that queue
 * @param previous the number that has to have been taken before it, or 0
 * @param first whether it begins its transaction
 */
public record Slot(long sequence, long number, long previous, boolean first, boolean last) {}
