package io.lanner.formats;

import static io.lanner.formats.Bodies.XML;
import static io.lanner.formats.Bodies.assertRefused;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.withFormatter;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.formats.SamplesTest.Invoice;
import io.lanner.formats.SamplesTest.Line;
import io.lanner.formats.SamplesTest.Order;
import io.lanner.formats.SamplesTest.Person;
import io.lanner.formats.dotnet.DotNetName;
import io.lanner.formats.dotnet.XmlElement;
import io.lanner.formats.dotnet.XmlRoot;
import io.lanner.formats.dotnet.XmlText;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class XmlTest {
    record Twins(
            @DotNetName("id") String lower,
            @DotNetName("ID") String upper) {}

    record Note(@XmlText String text, String by, @XmlElement Integer stars) {}

    static class Settings {
        private int retries = 3;
        private String name;
        transient String cache = "kept";
    }

    @XmlRoot(name = "people")
    @SuppressWarnings("serial")
    static class People extends ArrayList<Person> {}

    @Test
    void namesMatchWhateverTheirCaseAndSeparators() {
        Message message = xml("<PERSON LastName='Duck'><first_name>Donald</first_name><Age><a/>3</Age></PERSON>");
        assertThat(message.body(Person.class)).isEqualTo(new Person("Donald", "Duck"));
    }

    @Test
    void namesThatDifferOnlyInCaseAreKeptApart() {
        assertThat(xml("<Twins><ID>1</ID><id>2</id></Twins>").body(Twins.class)).isEqualTo(new Twins("2", "1"));
        assertRefused(xml("<Twins><Id>1</Id></Twins>"), Twins.class, "suits both");
    }

    @Test
    void aClassKeepsTheFirstValuesOfMembersThatTheBodyLacks() {
        Settings settings =
                xml("<Settings><Name>n</Name><Cache>x</Cache></Settings>").body(Settings.class);
        assertThat(List.of(settings.retries, settings.name, settings.cache)).isEqualTo(List.of(3, "n", "kept"));
    }

    @Test
    void aNamespaceCountsOnlyWhereItIsStated() {
        assertThat(xml("<p:Person xmlns:p='urn:a'><p:Lastname>Duck</p:Lastname></p:Person>")
                        .body(Person.class)
                        .lastname())
                .isEqualTo("Duck");
        assertRefused(xml("<invoice no='1'/>"), Invoice.class, "root element");
        assertRefused(
                xml("<invoice no='1' xmlns='urn:example:billing'><ref>x</ref></invoice>"),
                Invoice.class,
                "the namespace is not");
    }

    @Test
    void theRootPicksAmongTargetTypes() {
        Formatter targets = new XmlMessageFormatter(Person.class, Invoice.class, Person[].class);
        assertThat(withFormatter(sample("xml-person.xml"), targets).body(Object.class))
                .isInstanceOf(Person.class);
        assertThat(withFormatter(sample("xml-attributes-namespaces.xml"), targets)
                        .body(Object.class))
                .isInstanceOf(Invoice.class);
        assertThat(withFormatter(sample("xml-person-list.xml"), targets).body(Object.class))
                .isInstanceOf(Person[].class);
        assertRefused(withFormatter(sample("xml-order-nested.xml"), targets), Object.class, "root element");
        assertThat(xml("<Card><Number>4</Number></Card>").body(Shop.Payment.class))
                .isEqualTo(new Shop.Card("4"));
        assertRefused(xml("<ArrayOfLine/>"), Person[].class, "root element");
    }

    @Test
    void aListOfItsOwnClassCanBeTheRoot() {
        People people = new People();
        people.add(new Person("a", "b"));
        assertThat(written(XML, people).bodyText()).contains("<people ");
        assertThat(written(XML, people).body(People.class)).isEqualTo(people);
    }

    @Test
    void whatHasNoPlaceIsRefusedRatherThanDropped() {
        assertRefused(
                xml("<Person><Lastname>a</Lastname><Lastname>b</Lastname></Person>"), Person.class, "given twice");
        assertRefused(xml("<Person><Lastname><b/></Lastname></Person>"), Person.class, "single value");
        assertRefused(xml("<Order><ShipTo>secret</ShipTo></Order>"), Order.class, "text where elements belong");
        assertRefused(xml("<Order><Lines><Sku/></Lines></Order>"), Order.class, "@XmlArrayItem");
        assertRefused(
                xml("<Line>\n<Qty>1,000</Qty></Line>"), Line.class, "at line 2, in Line.qty, a value is not a number");
        assertRefused(xml("<int>٣</int>"), Integer.class, "not a number");
        assertRefused(xml("<guid>1-1-1-1-1</guid>"), UUID.class, "not a valid guid");
        assertRefused(xml("<dateTime>2023-02-30T00:00:00</dateTime>"), LocalDateTime.class, "not a valid dateTime");
    }

    @Test
    void referencesAreResolvedOnlyWhereTheyAreMarkup() {
        Message message = xml(
                "<Person Lastname='a\tb\r\n>&#0;'><!-- ' &x; --><?pi \"?><Firstname>&#x0;<!-- --><![CDATA[&#x0;\uFDD0&y;\r\n]]>&#x1F680;&#xFDD0;0041</Firstname></Person>");
        assertThat(message.body(Person.class)).isEqualTo(new Person("\0&#x0;\uFDD0&y;\r\n🚀\uFDD00041", "a\tb\r\n>\0"));
    }

    @Test
    void theDeclaredEncodingIsUsed() {
        for (String encoding : List.of("windows-1252", "UTF-16", "UTF-16LE")) {
            String text = "<?xml version='1.0' encoding='" + encoding + "'?><string>€é</string>";
            assertThat(msmq(0, text.getBytes(Charset.forName(encoding))).body(String.class))
                    .isEqualTo("€é");
        }
    }

    @Test
    void layoutBesideElementsIsNotText() {
        assertThat(xml("<Note>\n <By>a</By>\n</Note>").body(Note.class)).isEqualTo(new Note(null, "a", null));
        Note note = new Note(" hello ", "a", null);
        assertThat(written(XML, note).bodyText()).endsWith("> hello <By>a</By></Note>");
        assertThat(written(XML, note).body(Note.class)).isEqualTo(note);
    }

    @Test
    void cyclesAndMapsAreNotWritten() {
        assertRefused(() -> written(XML, SamplesTest.ring()), "cycle");
        assertRefused(() -> written(XML, Map.of("a", 1)), "no maps");
    }
}
