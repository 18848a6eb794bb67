package io.lanner.cli;

/** The ways to reach a server. */
enum Interface {
    JAVA,
    COMMAND_LINE,
    HTTP,
    QPID_JMS,
    RHEA,
    PROTON;

    Client connect(SpawnedServer server) throws Exception {
        return switch (this) {
            case JAVA -> new JavaClient(server.manager());
            case COMMAND_LINE -> new CommandLineClient(server.data);
            case HTTP -> new HttpApiClient(server);
            case QPID_JMS -> new JmsClient(server);
            case RHEA -> new ScriptClient(server, Installed.NODE, "rhea-client.js");
            case PROTON -> new ScriptClient(server, Installed.PYTHON, "proton_client.py");
        };
    }
}
