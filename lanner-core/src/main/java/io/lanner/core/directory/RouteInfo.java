package io.lanner.core.directory;

import java.util.List;

/**
 * The way from this machine to another.
 *
 * @param path the machines in order, with this one first
 * @param connected whether it is in use now; if not, it is the one that would be tried first
 * @param reasons why it is this one, a sentence each
 */
public record RouteInfo(List<Hop> path, boolean connected, List<String> reasons) {
    /** One machine of a path, with the cost of the link that leads to it. Its site is empty if it has none. */
    public record Hop(String machine, String site, int cost) {}

    public long cost() {
        return path.stream().mapToLong(Hop::cost).sum();
    }
}
