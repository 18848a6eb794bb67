package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;

/** Lanner, launched in another way and reported under the same name and setting. */
public interface LannerVariant extends Broker {
    Lanner lanner();

    @Override
    default String name() {
        return lanner().name();
    }

    @Override
    default String setting() {
        return lanner().setting();
    }

    @Override
    default Endpoint.Client client() {
        return lanner().client();
    }

    @Override
    default boolean isReady(String output) {
        return lanner().isReady(output);
    }
}
