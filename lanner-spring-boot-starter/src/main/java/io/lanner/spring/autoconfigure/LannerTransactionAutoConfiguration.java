package io.lanner.spring.autoconfigure;

import io.lanner.QueueManager;
import io.lanner.spring.LannerTransactionManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionManagerCustomizationAutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionManagerCustomizers;
import org.springframework.boot.transaction.jta.autoconfigure.JtaAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.transaction.TransactionManager;

/**
 * Makes {@code @Transactional} mean Lanner in an application that has no other transaction manager. Spring Boot makes its own only
 * where there is none yet, so this has to come after all of them.
 */
@AutoConfiguration(
        before = TransactionAutoConfiguration.class,
        after = {
            LannerAutoConfiguration.class,
            JtaAutoConfiguration.class,
            TransactionManagerCustomizationAutoConfiguration.class
        },
        afterName = {
            "org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration",
            "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration",
            "org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration",
            "org.springframework.boot.pulsar.autoconfigure.PulsarAutoConfiguration",
            "org.springframework.boot.r2dbc.autoconfigure.R2dbcTransactionManagerAutoConfiguration"
        })
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
public final class LannerTransactionAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean(TransactionManager.class)
    LannerTransactionManager lannerTransactionManager(
            QueueManager manager, ObjectProvider<TransactionManagerCustomizers> customizers) {
        LannerTransactionManager transactions = new LannerTransactionManager(manager);
        customizers.ifAvailable(all -> all.customize(transactions));
        return transactions;
    }
}
