package io.lanner.formats;

import io.lanner.formats.dotnet.As;
import io.lanner.formats.dotnet.BinaryField;
import io.lanner.formats.dotnet.DotNetName;
import io.lanner.formats.dotnet.DotNetNumber;
import io.lanner.formats.dotnet.DotNetType;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.dotnet.Subtypes;
import io.lanner.formats.dotnet.XmlArray;
import io.lanner.formats.dotnet.XmlArrayItem;
import io.lanner.formats.dotnet.XmlAttribute;
import io.lanner.formats.dotnet.XmlElement;
import io.lanner.formats.dotnet.XmlRoot;
import io.lanner.formats.dotnet.XmlText;
import io.lanner.formats.dotnet.XmlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;

/** The Java side of the types in dotnet/Types.cs. */
@SuppressWarnings("ArrayRecordComponent")
final class Shop {
    private static final String PEER = "Peer";

    private Shop() {}

    @DotNetType(name = "Shop.State", assembly = PEER)
    enum State {
        @DotNetNumber(1)
        NEW,
        ON_HOLD,
        @DotNetNumber(10)
        SHIPPED
    }

    @As(Scalar.BYTE)
    @DotNetType(name = "Shop.Size", assembly = PEER)
    enum Size {
        SMALL,
        @DotNetNumber(200)
        HUGE
    }

    @DotNetType(name = "Shop.Rights", assembly = PEER)
    enum Rights {
        @DotNetNumber(0)
        NONE,
        @DotNetNumber(1)
        READ,
        @DotNetNumber(2)
        WRITE,
        @DotNetNumber(3)
        BOTH,
        @DotNetNumber(Integer.MIN_VALUE)
        ADMIN
    }

    @DotNetType(name = "Shop.Point", assembly = PEER)
    record Point(int x, String label) {}

    @DotNetType(name = "Shop.Item", assembly = PEER, autoProperties = true)
    record Item(String sku, BigDecimal unitPrice) {}

    @DotNetType(name = "Shop.Basket", assembly = PEER)
    record Basket(
            UUID id,
            List<Item> items,
            Item[] spare,
            State state,
            Size size,
            EnumSet<Rights> rights,
            Set<Rights> noRights,
            List<State> history,
            List<UUID> keys,
            Point where,
            Point[] route,
            List<String> notes,
            int[][] jagged) {}

    @DotNetType(name = "Shop.Edges", assembly = PEER)
    record Edges(
            @As(Scalar.BYTE) int u8,
            byte i8,
            @As(Scalar.UINT16) int u16,
            @As(Scalar.UINT32) long u32,
            BigInteger u64,
            long i64,
            float[] floats,
            double[] doubles,
            BigDecimal[] amounts,
            char letter,
            char[] letters,
            boolean[] switches,
            byte[] blob,
            Instant utc,
            LocalDateTime plain,
            LocalDate day,
            LocalDateTime unset,
            LocalDateTime never,
            String text,
            String spaces) {}

    @DotNetType(name = "Shop.Maybe", assembly = PEER)
    record Maybe(
            Integer count,
            Integer noCount,
            BigDecimal price,
            UUID key,
            UUID noKey,
            State state,
            Instant when,
            String nothing) {}

    @DotNetType(name = "Shop.Payment", assembly = PEER)
    sealed interface Payment {}

    @DotNetType(name = "Shop.Card", assembly = PEER)
    record Card(String number) implements Payment {}

    @DotNetType(name = "Shop.Cash", assembly = PEER)
    record Cash(BigDecimal amount) implements Payment {}

    @DotNetType(name = "Shop.Box", assembly = PEER)
    record Box<T>(T content) {}

    @DotNetType(name = "Shop.Till", assembly = PEER)
    record Till(Payment first, List<Payment> rest, Object[] anything, Box<Item> gift, List<Box<Integer>> counts) {}

    @DotNetType(name = "Shop.Entity", assembly = PEER, autoProperties = true)
    static class Entity {
        @BinaryField("Entity+id")
        int id;

        @BinaryField("Entity+owner")
        String owner;

        String tag;
    }

    @SuppressWarnings("HidingField")
    @DotNetType(name = "Shop.Account", assembly = PEER)
    static class Account extends Entity {
        @BinaryField("id")
        int id;

        @BinaryField("_balance")
        BigDecimal balance;
    }

    @DotNetType(name = "Shop.Team", assembly = PEER)
    static class Team {
        List<Player> players;
        Player captain;
    }

    @DotNetType(name = "Shop.Player", assembly = PEER)
    record Player(String name, Team team) {}

    @DotNetType(name = "Shop.Tables", assembly = PEER)
    record Tables(
            Map<String, Item> bySku,
            Map<Integer, BigDecimal> rates,
            Map<UUID, State> states,
            Map<String, Integer> empty,
            Set<String> tags,
            Set<Integer> noTags,
            @DotNetName("Wait") Duration delay,
            OffsetDateTime at) {}

    record Legacy(
            List<Object> mixed,
            Map<Object, Object> table,
            int[][] grid,
            String[][][] cube,
            Integer[] gaps,
            List<Integer> queue,
            List<Integer> stack,
            List<String> linked,
            SortedSet<Integer> sorted,
            Map<String, Integer> ranks,
            SortedMap<String, Integer> tree,
            List<Item> wrapped,
            int[] fixed,
            List<Integer> octets,
            Set<State> seen,
            String[] sparse,
            String name,
            String code) {}

    @XmlRoot(name = "order", namespace = "urn:shop")
    record Order(
            @XmlAttribute(name = "no") long number,

            @XmlAttribute(name = "note", namespace = "urn:notes")
            String note,

            @XmlAttribute int[] sizes,
            @XmlElement(name = "total") Money total,
            @XmlElement(name = "gone", nullable = true) String gone,

            @XmlArray(name = "lines") @XmlArrayItem(name = "line")
            List<Item> lines,

            @XmlElement(name = "card", type = Card.class) @XmlElement(name = "cash", type = Cash.class)
            List<Payment> paid,

            @XmlArrayItem(type = Card.class) @XmlArrayItem(type = Cash.class)
            Payment[] refunds,

            Payment deposit,
            Party buyer,
            List<Party> others,
            @As(Scalar.HEX_BYTES) byte[] hash,
            LocalDate due,
            @XmlElement(namespace = "") String local,
            Channel channel) {}

    record Money(
            @XmlAttribute(name = "currency") String currency,
            @XmlText BigDecimal amount) {}

    @Subtypes(Firm.class)
    @XmlType(name = "party", namespace = "urn:crm")
    static class Party {
        String name;
    }

    @XmlType(name = "firm", namespace = "urn:firms")
    static class Firm extends Party {
        String vat;
    }

    enum Channel {
        @DotNetName("by web")
        WEB
    }
}
