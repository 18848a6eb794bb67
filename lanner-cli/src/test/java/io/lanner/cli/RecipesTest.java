package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs in {@code docs/recipes.md}, with nothing changed but the port. */
class RecipesTest extends SharedServerTest {

    @TempDir
    Path directory;

    private MessageQueue orders;

    @BeforeEach
    void createQueue() {
        orders = server.manager().createQueue("orders", QueueOptions.defaults().withJournal(true));
    }

    @AfterEach
    void deleteQueue() {
        new Run(server.data, "queue", "delete", "orders", "--force").ok();
    }

    @Test
    void theCurlRecipeServesAnOrder() throws Exception {
        Installed.CURL.require();
        assertServesAnOrder(Installed.SHELL.running(recipe("curl", "orders.sh")), "table 4");
    }

    @Test
    void thePythonRecipeServesAnOrder() throws Exception {
        assertServesAnOrder(Installed.PYTHON.running(recipe("Python", "orders.py")), "table 4");
    }

    @Test
    void theNodeRecipeServesAnOrder() throws Exception {
        assertServesAnOrder(Installed.NODE.running(recipe("Node", "orders.js")), "table 4");
    }

    @Test
    void theJmsRecipeServesAnOrder() throws Exception {
        assertServesAnOrder(java(recipe("JMS", "Orders.java")), "table 4");
    }

    @Test
    void theSpringRecipeServesAnOrder() throws Exception {
        assertServesAnOrder(java(recipe("Spring JMS", "Orders.java")), "");
    }

    /** Saves the first code block under that heading. */
    private Path recipe(String heading, String fileName) throws IOException {
        Matcher block = Pattern.compile(
                        "^## " + heading + "\n.*?^```\\w+\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(Path.of("..", "docs", "recipes.md")));
        assertThat(block.find()).as("a recipe for " + heading).isTrue();
        String code = Pattern.compile("\\b(5672|18080)\\b")
                .matcher(block.group(1))
                .replaceAll(
                        port -> Integer.toString(port.group().equals("5672") ? server.amqpPort() : server.httpPort()));
        assertThat(code).as("the recipe, with this server's port").isNotEqualTo(block.group(1));
        return Files.writeString(directory.resolve(fileName), code);
    }

    private static ProcessBuilder java(Path source) {
        List<String> command = Run.java(Main.class);
        ProcessBuilder builder = new ProcessBuilder(command.toArray(String[]::new));
        builder.command().set(command.size() - 1, source.toString());
        return builder;
    }

    private void assertServesAnOrder(ProcessBuilder builder, String label) throws Exception {
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");
        builder.environment().put("LANNER_DATA", server.data.toString());
        Process process = builder.directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, SECONDS)).as("it has ended").isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).as(Files.readString(err)).isZero();
        assertThat(Files.readString(out).strip()).isEqualTo("two coffees");
        eventually(() -> assertThat(orders.info().count()).isZero());
        assertThat(orders.journal()).extracting(Message::label).containsExactly(label);
    }
}
