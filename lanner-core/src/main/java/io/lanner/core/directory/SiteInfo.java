package io.lanner.core.directory;

import java.util.List;
import java.util.Map;

/**
 * Machines between which traffic is cheap.
 *
 * @param routers those of them that relay
 * @param links the sites that it is linked with, each with the cost
 */
public record SiteInfo(String name, int machines, List<String> routers, Map<String, Integer> links) {}
