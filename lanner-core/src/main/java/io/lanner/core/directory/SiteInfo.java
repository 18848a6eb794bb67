package io.lanner.core.directory;

import java.util.List;
import java.util.Map;

/**
 * Machines between which traffic is cheap.
 *
 * @param routers those of them that relay
 * @param links the sites that it is linked with, each with the cost
 * @param linksUp those of them to which a trunk between routers is up, as this machine has last heard
 * @param linksDown those to which all are down. Of the rest it has not heard, or a site has no router and is dialled when needed
 */
public record SiteInfo(
        String name,
        int machines,
        List<String> routers,
        Map<String, Integer> links,
        List<String> linksUp,
        List<String> linksDown) {}
