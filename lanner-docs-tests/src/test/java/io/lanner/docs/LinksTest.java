package io.lanner.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static Stream<Page> pages() throws IOException {
        return Stream.concat(
                Page.all().stream(),
                Stream.of(
                                "CONTRIBUTING.md",
                                "SECURITY.md",
                                "benchmarks/README.md",
                                "examples/README.md",
                                "torture/README.md")
                        .map(name -> new Page(Path.of("..", name))));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndAHeading(Page page) {
        assertThat(LINK.matcher(page.prose()).results().toList()).allSatisfy(link -> {
            Path target = link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchorsOf(new Page(target))).as(link.group()).contains(link.group(2));
            }
        });
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        List<Page> pages = Page.all();

        assertThat(pages.get(0).prose())
                .contains(pages.stream()
                        .skip(1)
                        .map(page -> "(docs/" + page.name())
                        .toList());
    }

    private static Stream<String> anchorsOf(Page page) {
        return page.prose()
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'));
    }
}
