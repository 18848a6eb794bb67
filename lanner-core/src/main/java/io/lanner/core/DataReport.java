package io.lanner.core;

import java.util.List;

/**
 * What a check or a salvage found in a data directory.
 *
 * @param damage one line for each damaged file
 * @param unplaced whole messages whose queue is no longer known. Some may have been received already, or never
 *     committed. A salvage puts them in a queue of their own.
 */
public record DataReport(List<String> damage, List<Queue> queues, long unplaced) {
    /**
     * One queue's messages.
     *
     * @param lost those that it lists and that cannot be read
     */
    public record Queue(String path, long whole, long lost) {}

    public boolean isWhole() {
        return damage.isEmpty() && queues.stream().allMatch(queue -> queue.lost() == 0);
    }
}
