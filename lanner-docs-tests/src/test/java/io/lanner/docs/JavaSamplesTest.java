package io.lanner.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the manual's Java, and runs it. The recipes are whole programs with tests of their own. */
class JavaSamplesTest {
    private static final String IMPORTS = Stream.of(
                    "io.lanner.*",
                    "io.lanner.core.*",
                    "io.lanner.core.directory.*",
                    "io.lanner.component.*",
                    "io.lanner.embedded.*",
                    "io.lanner.formats.*",
                    "io.lanner.jdbc.*",
                    "io.lanner.jta.*",
                    "io.lanner.junit.*",
                    "io.lanner.spring.*",
                    "io.lanner.formats.dotnet.*",
                    "io.lanner.formats.mapping.*",
                    "java.math.*",
                    "java.net.URI",
                    "java.nio.charset.*",
                    "java.nio.file.*",
                    "java.time.*",
                    "java.util.*",
                    "java.util.stream.*",
                    "java.util.zip.*",
                    "javax.transaction.xa.*",
                    "jakarta.transaction.TransactionManager",
                    "com.arjuna.ats.arjuna.common.*",
                    "com.arjuna.ats.jta.common.*",
                    "com.arjuna.common.internal.util.propertyservice.BeanPopulator",
                    "com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule",
                    "org.junit.jupiter.api.Test",
                    "org.junit.jupiter.api.extension.*",
                    "static org.junit.jupiter.api.Assertions.*",
                    "org.springframework.boot.SpringApplication",
                    "org.springframework.boot.autoconfigure.*",
                    "org.springframework.boot.test.context.*",
                    "org.springframework.stereotype.Component",
                    "org.springframework.test.annotation.*",
                    "org.springframework.test.context.*")
            .map(name -> "import " + name + ";\n")
            .collect(Collectors.joining());

    private static final Pattern WHOLE_CLASS = Pattern.compile("^(?:public )?class (\\w+)", Pattern.MULTILINE);

    /** What a page's fragments need besides the {@link Stage}. */
    private static final Map<String, String> BEFORE = Map.of(
            "components.md", "manager.outgoing().expect(\"warehouse/private$/shipping\");",
            "enterprise.md", "String prices = \"coffee 3.20\";",
            "growing.md",
                    "Stream.of(0, 1, 2).forEach(number -> manager.outgoing().expect(\"ledger-\" + number + \"/private$/payments\"));",
            "formats.md", "queue.withFormatter(new XmlMessageFormatter()).send(SENT);");

    /** It has a package of its own, since several have one name. */
    private record Sample(Page page, String code, String place, String name) {
        boolean isWhole() {
            return WHOLE_CLASS.matcher(code).find();
        }
    }

    @TempDir
    Path home;

    @TestFactory
    Stream<DynamicTest> eachCompilesAndRuns() throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (Page page : Page.all()) {
            List<String> blocks = page.name().equals("recipes.md") ? List.of() : page.blocksIn("java");
            // There each goes on from the last.
            for (String code : page.name().equals("databases.md") ? List.of(String.join("", blocks)) : blocks) {
                Matcher whole = WHOLE_CLASS.matcher(code);
                samples.add(
                        new Sample(page, code, "sample" + samples.size(), whole.find() ? whole.group(1) : "Fragment"));
            }
        }
        assertThat(samples).hasSizeGreaterThan(20);
        URLClassLoader loader = compile(samples);
        return samples.stream()
                .map(sample -> DynamicTest.dynamicTest(
                        sample.page() + " " + sample.place(),
                        () -> run(sample, loader.loadClass(sample.place() + "." + sample.name()))));
    }

    private URLClassLoader compile(List<Sample> samples) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-parameters", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", home.toString()));
        for (Sample sample : samples) {
            Path file = Files.createDirectory(home.resolve(sample.place())).resolve(sample.name() + ".java");
            arguments.add(Files.writeString(file, "package " + sample.place() + ";\n" + sourceOf(sample))
                    .toString());
        }
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments.toArray(String[]::new));

        assertThat(status).as(said.toString(UTF_8)).isZero();
        return new URLClassLoader(new URL[] {home.toUri().toURL()}, getClass().getClassLoader());
    }

    private String sourceOf(Sample sample) {
        String directory = home.resolve(sample.place()).toString().replace('\\', '/');
        String code = sample.code()
                .replace("/var/lib/billing", directory)
                .replace("Path.of(\"data\")", "Path.of(\"" + directory + "/data\")");
        if (sample.isWhole()) {
            return code.startsWith("import") ? code : IMPORTS + code;
        }
        String before = BEFORE.getOrDefault(sample.page().name(), "")
                .replace(
                        "SENT",
                        code.contains("UUID id") ? "new Stage.Order(UUID.randomUUID().toString(), 1)" : "order");
        String after = code.contains("new Warehouse(tx)")
                ? "record Warehouse(Transaction tx) implements Shipping { public void address(String o, Address a) {} public void ship(String o, List<Line> l) {} }"
                : "";
        return IMPORTS
                + "import io.lanner.docs.Stage;\npublic class Fragment extends Stage { protected void play() throws Exception {\n"
                + before + code.replace("QueuedComponent<", after + "QueuedComponent<") + "}}";
    }

    private void run(Sample sample, Class<?> type) throws Exception {
        Path directory = home.resolve(sample.place());
        if (sample.code().contains("void main(")) {
            Files.write(
                    directory.resolve("application.properties"), sample.page().blocksIn("properties"));
            runMain(type, directory);
        } else if (sample.code().contains("@Test")) {
            try (QueueManager manager = Embedded.open(directory.resolve("shop"))) {
                Method test = type.getDeclaredMethods()[0];
                test.setAccessible(true);
                var constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                test.invoke(constructor.newInstance(), manager);
            }
        } else {
            // The one has no test to run, and the other dials another computer.
            Assumptions.assumeFalse(sample.isWhole() || sample.code().contains(".example"), "it is only compiled");
            play((Stage) type.getConstructor().newInstance(), sample.code(), directory);
        }
    }

    private void runMain(Class<?> type, Path directory) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.springframework.boot.logging.LoggingSystem=none",
                        "-cp",
                        home + File.pathSeparator + System.getProperty("java.class.path"),
                        type.getName())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).containsAnyOf("Order[id=A-1, quantity=3]", "3 pears");
    }

    /** One that listens for good is done when the orders are. */
    private static void play(Stage stage, String code, Path directory) throws Exception {
        try (QueueManager manager = Embedded.open(
                        directory.resolve("shop"), EmbeddedOptions.defaults().withName("shop"));
                QueueManager warehouse = Embedded.open(
                        directory.resolve("warehouse"),
                        EmbeddedOptions.defaults().withName("warehouse"))) {
            stage.set(manager, warehouse);
            FutureTask<Void> playing = new FutureTask<>(() -> {
                stage.play();
                return null;
            });
            new Thread(playing).start();
            if (code.contains("orders.listen(") || code.contains(".await()")) {
                Awaitility.await()
                        .atMost(stage.timeout)
                        .until(() -> stage.orders.browse().findAny().isEmpty()
                                && stage.orders.info().count() == 0);
            }
            if (!code.contains(".await()")) {
                playing.get();
            }
        }
    }
}
