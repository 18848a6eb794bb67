package io.lanner.spring.autoconfigure;

import io.lanner.QueueManager;
import io.lanner.jta.NarayanaRecovery;
import io.lanner.spring.LannerHealthIndicator;
import io.lanner.spring.LannerListeners;
import io.lanner.spring.LannerMetrics;
import io.lanner.spring.LannerRecovery;
import io.lanner.spring.LannerTemplate;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The queue manager and the beans around it. Each gives way to one that the application defines. */
@AutoConfiguration
@EnableConfigurationProperties(LannerProperties.class)
public final class LannerAutoConfiguration {
    /** The queues are made here, so that they are there for any bean that is given the manager. */
    @Bean
    @ConditionalOnMissingBean
    QueueManager lannerQueueManager(LannerProperties properties) {
        QueueManager manager = QueueManagers.open(properties);
        try {
            QueueManagers.ensureQueues(manager, properties);
            return manager;
        } catch (RuntimeException e) {
            manager.close();
            throw e;
        }
    }

    /** For a queue manager that the application defines. */
    @Bean
    @ConditionalOnMissingBean(name = {"lannerQueueManager", "lannerQueues"})
    SmartInitializingSingleton lannerQueues(QueueManager manager, LannerProperties properties) {
        return () -> QueueManagers.ensureQueues(manager, properties);
    }

    @Bean
    @ConditionalOnMissingBean
    LannerTemplate lannerTemplate(QueueManager manager, ListableBeanFactory beans) {
        return new LannerTemplate(manager, beans);
    }

    @Bean
    @ConditionalOnMissingBean
    LannerListeners lannerListeners(
            QueueManager manager,
            ConfigurableListableBeanFactory beans,
            Environment environment,
            LannerProperties properties) {
        return new LannerListeners(manager, beans, environment, properties.listenersAutoStartup());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule")
    static class WithNarayana {
        @Bean
        @ConditionalOnMissingBean({LannerRecovery.class, NarayanaRecovery.class})
        LannerRecovery lannerRecovery(QueueManager manager, ListableBeanFactory beans) {
            return new LannerRecovery(manager, beans);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class WithHealth {
        @Bean
        @ConditionalOnEnabledHealthIndicator("lanner")
        @ConditionalOnMissingBean(value = LannerHealthIndicator.class, name = "lannerHealthIndicator")
        LannerHealthIndicator lannerHealthIndicator(
                QueueManager manager, LannerListeners listeners, LannerProperties properties) {
            return new LannerHealthIndicator(manager, listeners, properties.probeTimeout());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class WithMicrometer {
        @Bean
        @ConditionalOnMissingBean(value = LannerMetrics.class, name = "lannerMetrics")
        LannerMetrics lannerMetrics(QueueManager manager, LannerListeners listeners, LannerProperties properties) {
            List<String> queues = properties.queues().stream()
                    .map(LannerProperties.Queue::path)
                    .toList();
            return new LannerMetrics(manager, listeners, queues, properties.probeTimeout());
        }
    }
}
