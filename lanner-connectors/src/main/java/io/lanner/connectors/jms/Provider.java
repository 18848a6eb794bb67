package io.lanner.connectors.jms;

import io.lanner.connectors.Shift;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Option;
import io.lanner.gateway.json.Values;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The operator's jars, which see nothing of Lanner's but the Jakarta Messaging API, and the factory that is made from them. */
final class Provider implements AutoCloseable {
    /** In the order in which setters of one name are preferred. */
    private static final List<Map.Entry<Class<?>, Function<String, Object>>> TYPES = List.of(
            Map.entry(String.class, text -> text),
            Map.entry(int.class, Integer::valueOf),
            Map.entry(Integer.class, Integer::valueOf),
            Map.entry(long.class, Long::valueOf),
            Map.entry(Long.class, Long::valueOf),
            Map.entry(boolean.class, Provider::flag),
            Map.entry(Boolean.class, Provider::flag));

    final URLClassLoader loader;
    private final Shift shift;

    Provider(Shift shift) throws IOException {
        this.shift = shift;
        List<URL> jars = new ArrayList<>();
        for (String named : shift.connector().all(Option.JARS)) {
            Path path = Path.of(named);
            if (Files.notExists(path)) {
                throw new IOException("there is no " + path + " on the server; put the provider's jars there");
            }
            try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
                for (Path jar : files.filter(
                                file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                        .sorted()
                        .toList()) {
                    jars.add(jar.toUri().toURL());
                }
            }
        }
        loader = new URLClassLoader(jars.toArray(URL[]::new), new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.startsWith("jakarta.jms.")
                        ? Provider.class.getClassLoader().loadClass(name)
                        : super.findClass(name);
            }
        });
    }

    /** A {@link ConnectionFactory}, an {@link XAConnectionFactory}, or both. */
    Object newFactory() throws ReflectiveOperationException {
        Connector connector = shift.connector();
        Class<?> type = Class.forName(connector.get(Option.FACTORY), false, loader);
        if (!ConnectionFactory.class.isAssignableFrom(type) && !XAConnectionFactory.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(
                    type.getName() + " is no jakarta.jms connection factory; one for javax.jms will not do");
        }
        Object factory = type.getConstructor().newInstance();
        for (String property : connector.all(Option.PROPERTY)) {
            set(factory, Values.pair(property).getKey(), Values.pair(property).getValue());
        }
        if (connector.find(Option.PASSWORD_PROPERTY).isPresent()) {
            set(factory, connector.get(Option.PASSWORD_PROPERTY), shift.password());
        }
        return factory;
    }

    private static void set(Object factory, String name, String value) throws ReflectiveOperationException {
        for (Map.Entry<Class<?>, Function<String, Object>> type : TYPES) {
            for (Method setter : factory.getClass().getMethods()) {
                if (setter.getName().equalsIgnoreCase("set" + name)
                        && List.of(setter.getParameterTypes()).equals(List.of(type.getKey()))) {
                    setter.invoke(factory, type.getValue().apply(value));
                    return;
                }
            }
        }
        throw new IllegalArgumentException(factory.getClass().getSimpleName() + " has no property " + name
                + " that takes a text, a number or a flag");
    }

    private static Object flag(String text) {
        return Values.oneOf(Map.of("true", true, "false", false), text);
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
