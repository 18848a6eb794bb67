package io.lanner.benchmarks.broker;

/** Runs one Artemis broker from the {@code broker.xml} whose URL is the only argument. */
public final class ArtemisMain {
    private ArtemisMain() {}

    public static void main(String[] args) throws ReflectiveOperationException, InterruptedException {
        // By reflection, which keeps the broker's jars out of the ordinary build.
        Class<?> type = Class.forName("org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ");
        Object broker = type.getConstructor().newInstance();
        type.getMethod("setConfigResourcePath", String.class).invoke(broker, args[0]);
        type.getMethod("start").invoke(broker);
        Thread.currentThread().join();
    }
}
