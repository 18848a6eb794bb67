package io.lanner.spring;

import static io.lanner.spring.Applications.embeddedIn;
import static io.lanner.spring.Applications.unconfigured;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.QueueManager;
import io.lanner.core.QueueInfo;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.spring.autoconfigure.LannerAutoConfiguration;
import io.lanner.spring.autoconfigure.LannerProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

class QueueManagerBeanTest {
    @TempDir
    Path directory;

    @Test
    void anEmbeddedOneHasItsSettingsAndQueuesAndFreesItsDirectory() {
        embeddedIn(directory)
                .withPropertyValues(
                        "lanner.embedded.name=store-7",
                        "lanner.queues[0].transactional=true",
                        "lanner.queues[0].label=Orders",
                        "lanner.queues[0].journal=true",
                        "lanner.queues[0].quota=1MB")
                .run(context -> {
                    QueueManager manager = context.getBean(QueueManager.class);
                    QueueInfo in = manager.queue("in").info();
                    assertThat(manager.status().name()).isEqualTo("store-7");
                    assertThat(List.<Object>of(
                                    in.transactional(),
                                    in.label(),
                                    in.settings().journal(),
                                    in.quota()))
                            .containsExactly(true, "Orders", true, 1L << 20);
                    context.getBean(LannerTemplate.class).send("out", "kept");
                });

        try (QueueManager reopened = Embedded.open(directory)) {
            assertThat(Applications.bodies(reopened, "out")).containsExactly("kept");
        }
    }

    @Test
    void aQueueThatDiffersFailsTheStartAndFreesTheDirectory() {
        embeddedIn(directory).run(context -> assertThat(context).hasNotFailed());

        embeddedIn(directory)
                .withPropertyValues("lanner.queues[0].transactional=true")
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("transactional"));

        embeddedIn(directory).run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void aUrlIsReachedWithItsPassword() throws IOException {
        try (Host host = Host.start(directory, EmbeddedOptions.defaults())) {
            String token = Files.readString(directory.resolve("owner.token")).strip();
            unconfigured()
                    .withPropertyValues(
                            "lanner.connect.url=" + urlOf(host),
                            "lanner.connect.user=owner",
                            "lanner.connect.password=" + token)
                    .run(context -> {
                        assertThat(context.getBean(QueueManager.class).status().name())
                                .isEqualTo(host.name());
                        assertThat(context.getBean(LannerProperties.class).toString())
                                .doesNotContain(token);
                    });
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aFailedStartDoesNotLogThePassword(CapturedOutput output) {
        try (Host host = Host.start(directory, EmbeddedOptions.defaults())) {
            String withPassword = urlOf(host).replace("//", "//owner:sesame@");
            for (String url : List.of(urlOf(host), withPassword, withPassword + "/not a url")) {
                assertThatThrownBy(() -> SpringApplication.run(
                                Applications.Plain.class,
                                "--" + Applications.NO_DATABASE,
                                "--spring.main.banner-mode=off",
                                "--lanner.connect.url=" + url,
                                "--lanner.connect.password=sesame"))
                        .hasMessageContaining("lannerQueueManager");
            }
        }

        assertThat(output.getAll())
                .contains("lanner.connect.url is lanner://host:port")
                .doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource({
        "embedded.directory=DIR connect.directory=DIR, are both set",
        "connect.url=lanner://localhost:0 connect.directory=DIR, keep one",
        "connect.directory=DIR connect.password=sesame, need lanner.connect.url",
        "connect.url=lanner://localhost:0 connect.password=, needs lanner.connect.password",
        "embedded.name=store-7, lanner.embedded.directory has to name a directory",
        "embedded.directory=, lanner.embedded.directory has to name a directory",
        "embedded.directory=DIR queues[0].label=Orders, needs a path"
    })
    void settingsThatMakeNoSenseFailTheStart(String settings, String complaint) {
        unconfigured()
                .withPropertyValues(Stream.of(settings.split(" "))
                        .map(setting -> "lanner." + setting.replace("DIR", directory.toString()))
                        .toArray(String[]::new))
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(complaint));
    }

    @Test
    void everyBeanGivesWayToTheApplicationsOwn() {
        embeddedIn(directory.resolve("unused"))
                .withBean("own", QueueManager.class, () -> Embedded.open(directory))
                .withUserConfiguration(OwnBeans.class)
                .run(context -> {
                    assertThat(context.getBeanDefinitionNames())
                            .filteredOn(name -> name.matches("lanner[A-Z].*"))
                            .containsExactly("lannerQueues");
                    assertThat(context.getBean(QueueManager.class).exists("in")).isTrue();
                    assertThat(directory.resolve("unused")).doesNotExist();
                });
    }

    @Test
    void theOptionalPartsNeedTheirLibraries() {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(LannerAutoConfiguration.class))
                .withPropertyValues("lanner.embedded.directory=" + directory)
                .withClassLoader(
                        new FilteredClassLoader("io.micrometer.core", "org.springframework.boot.health", "com.arjuna"))
                .run(context -> assertThat(context)
                        .hasSingleBean(LannerTemplate.class)
                        .doesNotHaveBean("lannerMetrics")
                        .doesNotHaveBean("lannerHealthIndicator")
                        .doesNotHaveBean("lannerRecovery"));
    }

    @Test
    void thePropertiesAreDescribedForIdes() throws Exception {
        Path classes = Path.of(LannerProperties.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());

        assertThat(classes.resolve("META-INF/spring-configuration-metadata.json"))
                .content()
                .contains(
                        "lanner.embedded.directory",
                        "lanner.connect.reconnect-timeout",
                        "Data directory, which is made if need be.");
    }

    private static String urlOf(Host host) {
        return "lanner://localhost:" + host.address().orElseThrow().getPort();
    }

    @Configuration(proxyBeanMethods = false)
    static class OwnBeans {
        @Bean
        LannerTemplate template(QueueManager manager, ApplicationContext context) {
            return new LannerTemplate(manager, context);
        }

        @Bean
        LannerListeners listeners(QueueManager manager, ConfigurableApplicationContext context) {
            return new LannerListeners(manager, context.getBeanFactory(), context.getEnvironment(), true);
        }

        @Bean
        LannerTransactionManager transactions(QueueManager manager) {
            return new LannerTransactionManager(manager);
        }

        @Bean
        LannerRecovery recovery(QueueManager manager, ApplicationContext context) {
            return new LannerRecovery(manager, context);
        }

        @Bean
        LannerHealthIndicator health(QueueManager manager, LannerListeners listeners) {
            return new LannerHealthIndicator(manager, listeners, Duration.ofSeconds(1));
        }

        @Bean
        LannerMetrics metrics(QueueManager manager, LannerListeners listeners) {
            return new LannerMetrics(manager, listeners, List.of(), Duration.ofSeconds(1));
        }
    }
}
