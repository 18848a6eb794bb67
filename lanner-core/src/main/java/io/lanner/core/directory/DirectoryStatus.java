package io.lanner.core.directory;

import java.util.List;

/**
 * This machine's copy of the directory.
 *
 * @param version rises with each change, and is the same on all machines that are up to date
 * @param unpublished this machine's public queues that the directory does not yet list as they are
 * @param heldBytes what it holds as a routing server, for machines that are away
 * @param controllers empty on a machine that belongs to no enterprise
 * @param leader the one that takes changes, if this machine is a controller and knows; otherwise empty
 * @param problems whatever needs attention, a sentence each
 */
public record DirectoryStatus(
        long version,
        int machines,
        int publicQueues,
        int unpublished,
        long heldBytes,
        List<String> controllers,
        String leader,
        List<String> problems) {}
