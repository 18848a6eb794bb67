package io.lanner.formats;

import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.assertRefused;
import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.withFormatter;
import static io.lanner.formats.Bodies.written;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.formats.SamplesTest.Person;
import io.lanner.formats.binary.BinaryArray;
import io.lanner.formats.binary.BinaryObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BinaryTest {
    record Sibling(List<Sibling> all) {}

    static class Family {
        List<Sibling> all;
    }

    @Test
    void anyBodyReadsAsATree() {
        BinaryObject order = sample("bin-order-nested.bin").body(BinaryObject.class);
        assertThat(order.typeName()).isEqualTo("Order");
        assertThat(order.assemblyName()).startsWith("Fixtures, Version=1.0.0.0");
        assertThat(order.get("Id")).isEqualTo(SamplesTest.ID);
        assertThat(((BinaryObject) order.get("ShipTo")).values()).containsExactly("1 Rue d'Été", "Paris");
        assertThat(sample("bin-string-array.bin").body(BinaryArray.class).items())
                .containsExactly("a", null, "", "a");

        BinaryObject first = sample("bin-cycle.bin").body(BinaryObject.class);
        assertThat(((BinaryObject) first.get("Next")).get("Next")).isSameAs(first);
    }

    @Test
    void aTypeIsMadeOnlyOnceItIsListed() {
        Message person = sample("bin-person.bin");
        assertRefused(person, Object.class, "not listed");
        assertThat(withFormatter(person, new BinaryMessageFormatter(Person.class))
                        .body(Object.class))
                .isEqualTo(new Person("Donald", "Duck"));
    }

    @Test
    void aStatedNamespaceMustMatch() {
        assertThat(new HandMade().object(1, "Any.Outer+Person").end().body(Person.class))
                .isEqualTo(new Person(null, null));
        assertRefused(new HandMade().object(1, "Bank.Card").end(), Shop.Card.class, "not listed");
    }

    @Test
    void sharedObjectsStayShared() {
        Shop.Team team = written(BINARY, PeerCases.team()).body(Shop.Team.class);
        assertThat(team.players.get(1)).isSameAs(team.captain);
        assertThat(team.captain.team()).isSameAs(team);
    }

    @Test
    void aRecordIsNeverGivenAHalfFilledList() {
        Family family = new Family();
        family.all = new ArrayList<>();
        family.all.add(new Sibling(family.all));
        assertRefused(written(BINARY, family), Family.class, "cycle");
    }

    @Test
    void fieldsThatSuitAMemberEquallyAreRefused() {
        assertRefused(
                new HandMade()
                        .object(1, "Person", "_lastname", "m_lastname")
                        .nothing()
                        .nothing()
                        .end(),
                Person.class,
                "@BinaryField");
    }

    @Test
    void anArrayThatDoesNotCountFromZeroIsOnlyATree() {
        Message message = new HandMade()
                .bytes(7)
                .ints(1)
                .bytes(3)
                .ints(1, 1, 5)
                .bytes(0, 8)
                .ints(42)
                .end();
        assertRefused(message, int[].class, "count from 0");
        assertThat(message.body(BinaryArray.class).lowerBounds()).containsExactly(5);
    }

    @Test
    void zerosAfterTheEndAreIgnored() {
        assertThat(binary(Arrays.copyOf(sample("bin-int.bin").bodyBytes(), 256)).body(Integer.class))
                .isEqualTo(-42);
    }
}
