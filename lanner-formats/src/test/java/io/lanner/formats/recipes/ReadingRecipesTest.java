package io.lanner.formats.recipes;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Cursor;
import io.lanner.Message;
import io.lanner.MessageEnumerator;
import io.lanner.MessageQueue;
import io.lanner.core.QueueOptions;
import io.lanner.formats.ActiveXMessageFormatter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Walking through a queue, and waiting for it without a thread. */
class ReadingRecipesTest extends Recipes {
    private MessageQueue orders;

    @BeforeEach
    void createQueue() {
        orders = manager.createQueue(ORDERS).withFormatter(XML);
    }

    @Test
    void aForEachLoopSeesEveryMessageAndRemovesNone() {
        List.of("bolts", "nuts", "washers").forEach(orders::send);

        List<String> seen = new ArrayList<>();
        for (Message message : orders) {
            seen.add(text(message));
        }

        assertThat(seen).containsExactly("bolts", "nuts", "washers");
        assertThat(orders.info().count()).isEqualTo(3);
    }

    @Test
    void anEnumeratorWaitsForTheNextMessageOnlyAsLongAsItIsTold() {
        orders.send("bolts");
        MessageEnumerator each = orders.enumerator();
        assertThat(each.moveNext(PATIENCE)).isTrue();
        assertThat(text(each.current())).isEqualTo("bolts");
        assertThat(each.moveNext(Duration.ofMillis(20))).isFalse();

        CompletableFuture<Boolean> waiting = CompletableFuture.supplyAsync(() -> each.moveNext(PATIENCE));
        orders.send("nuts");

        assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(text(each.current())).isEqualTo("nuts");
        assertThat(texts(orders)).containsExactly("bolts", "nuts");
    }

    @Test
    void anEnumeratorRemovesOnlyTheChosenMessages() {
        List.of("void bolts", "void nuts", "washers", "void pins").forEach(orders::send);

        MessageEnumerator each = orders.enumerator();
        while (each.moveNext()) {
            if (text(each.current()).startsWith("void")) {
                assertThat(each.removeCurrent()).isPresent();
            }
        }

        assertThat(texts(orders)).containsExactly("washers");
    }

    @Test
    void anAsynchronousReceiveReturnsAtOnceAndTakesOneMessage() {
        CompletableFuture<String> body = orders.receiveAsync().thenApply(Recipes::text);
        assertThat(body).isNotDone();

        orders.send("bolts");
        orders.send("nuts");

        assertThat(body).succeedsWithin(PATIENCE).isEqualTo("bolts");
        assertThat(texts(orders)).containsExactly("nuts");
    }

    @Test
    void aMailboxFoundByItsLabelListsTheMostUrgentMailFirstAndKeepsItUntilItIsRead() {
        MessageQueue mailbox =
                manager.ensureQueue(".\\box-4", QueueOptions.defaults().withLabel("Loading bay"));
        MessageQueue addressee = connect().queue("Label:Loading bay");
        addressee.send(mail("Rota", 1, "Unchanged this week"));
        addressee.send(mail("Ramp closed", 7, "Use door 2"));
        addressee.send(mail("Stocktake", 3, "On Friday"));

        assertThat(subjects(mailbox.cursor())).containsExactly("Ramp closed", "Stocktake", "Rota");
        assertThat(mailbox.receive(String.class)).isEqualTo("Use door 2");
        assertThat(subjects(mailbox.cursor())).containsExactly("Stocktake", "Rota");
    }

    @Test
    void aCursorAnnouncesEachArrivalOnceAndANewOneStartsFromTheHead() {
        Cursor cursor = orders.cursor();
        CompletableFuture<Optional<Message>> first = cursor.peekCurrentAsync(PATIENCE);
        assertThat(first).isNotDone();
        orders.send(mail("Rota", 3, "Unchanged this week"));
        assertThat(first.join().map(Message::label)).contains("Rota");

        CompletableFuture<Optional<Message>> second = cursor.peekNextAsync(PATIENCE);
        assertThat(second).isNotDone();
        orders.send(mail("Ramp closed", 7, "Use door 2"));
        assertThat(second.join().map(Message::label)).contains("Ramp closed");

        assertThat(cursor.peekNext(ZERO)).isEmpty();
        assertThat(subjects(orders.cursor())).containsExactly("Ramp closed", "Rota");
    }

    private static Message mail(String subject, int priority, String text) {
        return Message.builder()
                .formatter(new ActiveXMessageFormatter())
                .label(subject)
                .priority(priority)
                .body(text)
                .build();
    }

    private static List<String> subjects(Cursor cursor) {
        List<String> subjects = new ArrayList<>();
        for (Optional<Message> at = cursor.peekCurrent(ZERO); at.isPresent(); at = cursor.peekNext(ZERO)) {
            subjects.add(at.get().label());
        }
        return subjects;
    }
}
