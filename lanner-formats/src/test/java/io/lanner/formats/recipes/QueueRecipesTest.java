package io.lanner.formats.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import io.lanner.Permissions;
import io.lanner.core.AccessList;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Making, finding, naming and removing queues. */
class QueueRecipesTest extends Recipes {
    private static final String CATALOGUE = ".\\catalogue";

    @Test
    void aQueueExistsFromItsCreationToItsDeletionAndAPurgeOnlyEmptiesIt() {
        assertThat(manager.exists(ORDERS)).isFalse();
        MessageQueue orders = manager.createQueue(ORDERS);
        assertFails(ErrorCode.QUEUE_EXISTS, () -> manager.createQueue(ORDERS));
        orders.send("bolts");
        orders.send("nuts");

        assertThat(manager.queue(ORDERS).purge()).isEqualTo(2);
        assertThat(orders).isEmpty();
        assertThat(manager.exists(ORDERS)).isTrue();

        manager.deleteQueue(ORDERS);
        assertThat(manager.exists(ORDERS)).isFalse();
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> orders.send("washers"));
    }

    @Test
    void aUserIsGivenTheRightToReceiveByMsmqsName() {
        manager.users().add("clerk", Optional.empty(), false);
        Permissions permissions = manager.createQueue(ORDERS).permissions();
        permissions.allow("Clerk", Rights.parse("ReceiveMessage"));
        assertThat(permissions.list().entries()).contains(new AccessList.Entry("clerk", Rights.RECEIVE, Rights.NONE));

        permissions.reset();
        assertThat(permissions.list().entries())
                .noneMatch(entry -> entry.trustee().equals("clerk"));
    }

    @Test
    void openingAQueueNeitherChecksNorCreatesIt() {
        MessageQueue catalogue = manager.queue(CATALOGUE);
        assertThat(manager.exists(CATALOGUE)).isFalse();
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> catalogue.send("too early"));

        connect().createQueue(CATALOGUE);

        assertThat(manager.exists(CATALOGUE)).isTrue();
        catalogue.send("in time");
        assertThat(texts(catalogue)).containsExactly("in time");
    }

    @Test
    void ensuringAQueueCreatesItOnceAndKeepsItsMessages() {
        manager.ensureQueue(ORDERS, QueueOptions.transactional()).send("bolts");

        MessageQueue again = connect().ensureQueue(ORDERS, QueueOptions.transactional());

        assertThat(again.info().transactional()).isTrue();
        assertThat(texts(again)).containsExactly("bolts");
    }

    @Test
    void whetherAQueueIsTransactionalIsFixedWhenItIsCreated() {
        MessageQueue orders = manager.createQueue("depot\\Private$\\orders", QueueOptions.transactional());
        QueueOptions plain = QueueOptions.defaults().withTransactional(false);

        assertFails(ErrorCode.ILLEGAL_PROPERTY_VALUE, () -> orders.update(plain));
        assertFails(ErrorCode.QUEUE_EXISTS, () -> manager.ensureQueue(ORDERS, plain));
        assertThat(manager.queue(ORDERS).info().transactional()).isTrue();
    }

    @Test
    void aPublicQueueTakesALabelAndTellsItsPathAndFormatName() {
        MessageQueue catalogue = manager.createQueue(CATALOGUE);

        catalogue.update(QueueOptions.defaults().withLabel("Price changes"));

        assertThat(connect().queue(CATALOGUE).info().label()).isEqualTo("Price changes");
        assertThat(catalogue.path()).isEqualTo("./catalogue");
        assertThat(catalogue.formatName()).isEqualTo("DIRECT=OS:depot\\catalogue");
    }

    @Test
    void aPublicQueueAnswersToItsPathItsIdItsLabelAndItsDirectNames() {
        MessageQueue catalogue =
                manager.createQueue(CATALOGUE, QueueOptions.defaults().withLabel("Price changes"));
        List<String> addresses = List.of(
                "DEPOT\\Catalogue",
                "FormatName:Public=" + catalogue.info().id(),
                "Label:Price changes",
                "FormatName:DIRECT=OS:depot\\catalogue",
                "FormatName:DIRECT=TCP:127.0.0.1\\catalogue");

        addresses.forEach(address -> manager.queue(address).send(address));

        assertThat(texts(catalogue)).isEqualTo(addresses);
    }

    @Test
    void aDriveForAMachineOrAFormatNameWithoutItsIdIsRefusedAtOnce() {
        assertFails(ErrorCode.ILLEGAL_QUEUE_PATH_NAME, () -> manager.queue("d:\\data\\Private$\\orders"));
        assertFails(ErrorCode.ILLEGAL_FORMAT_NAME, () -> manager.queue("FormatName:PUBLIC="));
    }

    @Test
    void aMachineListsItsPublicAndPrivateQueuesWithTheirProperties() {
        UUID sales = new UUID(7, 7);
        manager.createQueue(CATALOGUE, QueueOptions.defaults().withCategory(sales));
        manager.createQueue(ORDERS);

        List<QueueInfo> queues = manager.queues("depot");

        assertThat(queues).extracting(QueueInfo::path).containsExactly("./catalogue", "./private$/orders");
        assertThat(queues)
                .filteredOn(queue -> queue.settings().category().equals(sales))
                .extracting(QueueInfo::path)
                .containsExactly("./catalogue");
    }

    @Test
    void aQueuesJournalHoldsWhatWasReceivedAndTheMachinesWhatWasSent() {
        MessageQueue catalogue = manager.createQueue(
                        CATALOGUE, QueueOptions.defaults().withJournal(true))
                .withDefaults(message -> message.useJournalQueue(true));
        MessageId received = catalogue.send("bolts");
        catalogue.send("nuts");

        assertThat(catalogue.receive().id()).isEqualTo(received);

        assertThat(texts(manager.queue("depot\\catalogue\\Journal$"))).containsExactly("bolts");
        assertThat(texts(manager.queue("depot\\Journal$"))).containsExactly("bolts", "nuts");
    }
}
