package io.lanner.cli.service;

import java.io.IOException;

/** One platform's way to run services. Each method takes a service's name, such as {@code lanner} or {@code lanner-test}. */
interface ServiceManager {
    String standardData(String name);

    /** For where the JVM that runs this says nothing, because it is another platform's. */
    String standardJava();

    /** The account that is made for the service. */
    String ownAccount(String name);

    /** Changes nothing, and so works on any platform. */
    String definition(Service service);

    boolean isInstalled(String name) throws IOException;

    /** Stops and replaces one that is there. */
    void install(Service service, boolean start) throws IOException;

    /** Leaves the data and the account. */
    void uninstall(String name) throws IOException;

    /** What a user types to see how it is doing. */
    String statusCommand(String name);
}
