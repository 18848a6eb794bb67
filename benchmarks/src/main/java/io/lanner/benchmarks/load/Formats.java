package io.lanner.benchmarks.load;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.benchmarks.report.Fields;
import io.lanner.formats.BinaryMessageFormatter;
import io.lanner.formats.XmlMessageFormatter;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Orders written and read by .NET's formatters, in lines a second, beside code that is written for this one type on Woodstox. */
final class Formats {
    private static final int LINES_A_TURN = 500_000;
    private static final Map<String, Integer> LINES = Map.of("small", 10, "short", 5000, "long", 50_000);
    private static final XMLInputFactory READERS = XMLInputFactory.newFactory();
    private static final XMLOutputFactory WRITERS = XMLOutputFactory.newFactory();

    record Line(String sku, int quantity, BigDecimal price) {}

    record Order(List<Line> lines) {}

    private interface Writing {
        void write(Order order, OutputStream body) throws Exception;
    }

    private interface Reading {
        Order read(Message message) throws Exception;
    }

    private final Turns turns = new Turns();

    static Fields run() throws Exception {
        Formats formats = new Formats();
        Formatter xml = new XmlMessageFormatter();
        Formatter binary = new BinaryMessageFormatter();
        return formats.turns.repeat(() -> {
            for (Map.Entry<String, Integer> size : LINES.entrySet()) {
                Order order = new Order(IntStream.range(0, size.getValue())
                        .mapToObj(number -> new Line("SKU-" + number, number % 40, BigDecimal.valueOf(199 + number, 2)))
                        .toList());
                formats.time(size.getKey() + "Xml", order, xml::write, message -> xml.read(message, Order.class));
                formats.time(size.getKey() + "Bare", order, Formats::writeBare, Formats::readBare);
                formats.time(
                        size.getKey() + "Binary", order, binary::write, message -> binary.read(message, Order.class));
            }
        });
    }

    private void time(String name, Order order, Writing writing, Reading reading) throws Exception {
        int times = LINES_A_TURN / order.lines().size();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        turns.time(name + "Write", LINES_A_TURN, () -> {
            for (int i = 0; i < times; i++) {
                body.reset();
                writing.write(order, body);
            }
        });
        if (name.endsWith("Bare")) {
            body.reset();
            new XmlMessageFormatter().write(order, body); // So that both read the same bytes, with .NET's indents.
        }
        Message message = Message.builder().body(body.toByteArray()).build();
        Order[] last = new Order[1];
        turns.time(name + "Read", LINES_A_TURN, () -> {
            for (int i = 0; i < times; i++) {
                last[0] = reading.read(message);
            }
        });
        if (!order.equals(last[0])) {
            throw new IllegalStateException(name + " changed the order");
        }
    }

    private static void writeBare(Order order, OutputStream body) throws XMLStreamException {
        XMLStreamWriter out = WRITERS.createXMLStreamWriter(body, "UTF-8");
        out.writeStartDocument();
        out.writeStartElement("Order");
        out.writeStartElement("Lines");
        for (Line line : order.lines()) {
            out.writeStartElement("Line");
            element(out, "Sku", line.sku());
            element(out, "Quantity", Integer.toString(line.quantity()));
            element(out, "Price", line.price().toPlainString());
            out.writeEndElement();
        }
        out.writeEndDocument();
        out.close();
    }

    private static void element(XMLStreamWriter out, String name, String text) throws XMLStreamException {
        out.writeStartElement(name);
        out.writeCharacters(text);
        out.writeEndElement();
    }

    private static Order readBare(Message message) throws XMLStreamException {
        XMLStreamReader in = READERS.createXMLStreamReader(message.bodyStream());
        List<Line> lines = new ArrayList<>();
        in.nextTag();
        in.nextTag();
        while (in.nextTag() == XMLStreamReader.START_ELEMENT) {
            lines.add(new Line(nextText(in), Integer.parseInt(nextText(in)), new BigDecimal(nextText(in))));
            in.nextTag();
        }
        in.close();
        return new Order(lines);
    }

    private static String nextText(XMLStreamReader in) throws XMLStreamException {
        in.nextTag();
        return in.getElementText();
    }
}
