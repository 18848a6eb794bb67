package io.lanner.formats;

import io.lanner.formats.Shop.Account;
import io.lanner.formats.Shop.Basket;
import io.lanner.formats.Shop.Box;
import io.lanner.formats.Shop.Card;
import io.lanner.formats.Shop.Cash;
import io.lanner.formats.Shop.Channel;
import io.lanner.formats.Shop.Edges;
import io.lanner.formats.Shop.Entity;
import io.lanner.formats.Shop.Firm;
import io.lanner.formats.Shop.Item;
import io.lanner.formats.Shop.Legacy;
import io.lanner.formats.Shop.Maybe;
import io.lanner.formats.Shop.Money;
import io.lanner.formats.Shop.Order;
import io.lanner.formats.Shop.Party;
import io.lanner.formats.Shop.Payment;
import io.lanner.formats.Shop.Player;
import io.lanner.formats.Shop.Point;
import io.lanner.formats.Shop.Rights;
import io.lanner.formats.Shop.Size;
import io.lanner.formats.Shop.State;
import io.lanner.formats.Shop.Tables;
import io.lanner.formats.Shop.Team;
import io.lanner.formats.Shop.Till;
import io.lanner.formats.dotnet.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/** The values that dotnet/Peer.cs has under the same names. */
final class PeerCases {
    /** A body by its file's name: what Java sends, or null for nothing, and what it should read. */
    record Case(String file, Object sent, Object read, Class<?> asked) {}

    private static final UUID KEY = UUID.fromString("8f8fad5b-d9cb-869f-a165-70867728950e");
    private static final LocalDateTime NOON = LocalDateTime.parse("2024-02-29T12:00:01.1234567");
    private static final Instant UTC = NOON.toInstant(ZoneOffset.UTC);

    private final List<Case> cases = new ArrayList<>();

    static List<Case> all() {
        PeerCases all = new PeerCases();
        all.roots();
        all.objects();
        return all.cases;
    }

    private void roots() {
        both("string", "a\0b\r\n\t<&>\uFDD0\uFFFF🚀");
        both("int", -7);
        both("uint", Scalar.UINT32.of(4294967295L), 4294967295L, Object.class);
        both("bool", true);
        both("char", '日');
        both("double", 1e21);
        both("decimal", new BigDecimal("-7922816251426433759354395.0330"));
        both("guid", KEY);
        both("time", UTC);
        both("bytes", new byte[] {0, -1});
        both("enum", State.ON_HOLD);
        both("flags", EnumSet.of(Rights.READ, Rights.ADMIN), EnumSet.of(Rights.READ, Rights.ADMIN), Set.class);
        both("longs", new long[] {1, Long.MAX_VALUE});
        both("items", Arrays.asList(pen(), null), Arrays.asList(pen(), null), List.class);
        one("parties.xml", new Party[] {ann()});
        one("span.bin", Duration.ofSeconds(-922337203685L, -477580800));
    }

    private void objects() {
        both(
                "basket",
                new Basket(
                        KEY,
                        List.of(pen()),
                        new Item[0],
                        State.SHIPPED,
                        Size.HUGE,
                        EnumSet.of(Rights.READ, Rights.WRITE),
                        Set.of(),
                        List.of(State.NEW, State.ON_HOLD),
                        List.of(KEY, new UUID(0, 0)),
                        new Point(1, "here"),
                        new Point[] {new Point(2, "there"), new Point(0, null)},
                        Arrays.asList("", null, "x"),
                        new int[][] {{1, 2}, null, {}}));
        both(
                "edges",
                new Edges(
                        255,
                        Byte.MIN_VALUE,
                        65535,
                        4294967295L,
                        new BigInteger("18446744073709551615"),
                        Long.MIN_VALUE,
                        new float[] {0.1f, Float.MAX_VALUE, Float.MIN_VALUE, Float.NaN, 0x1p24f},
                        new double[] {0.1 + 0.2, -Double.MAX_VALUE, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, 1e-7},
                        Stream.of("79228162514264337593543950335", "1E-28", "-0.50", "1000")
                                .map(BigDecimal::new)
                                .toArray(BigDecimal[]::new),
                        '\0',
                        "aé🚀".toCharArray(),
                        new boolean[] {true, false},
                        new byte[0],
                        UTC,
                        NOON,
                        NOON.toLocalDate(),
                        LocalDateTime.of(1, 1, 1, 0, 0),
                        LocalDateTime.parse("9999-12-31T23:59:59.9999999"),
                        " a\rb ]]> ",
                        " \t"));
        both("maybe", new Maybe(0, null, new BigDecimal("2.0"), KEY, null, State.NEW, UTC, null));
        both("till", till(Scalar.UINT16.of(9)), till(9), Till.class);
        one("order.xml", order());
        one("account.bin", account());
        one("team.bin", team());
        Map<String, Item> bySku = new LinkedHashMap<>(Map.of("pen", pen()));
        bySku.put("none", null);
        one(
                "tables.bin",
                new Tables(
                        bySku,
                        Map.of(1, new BigDecimal("0.10")),
                        Map.of(KEY, State.SHIPPED),
                        Map.of(),
                        Set.of("a"),
                        Set.of(),
                        Duration.ofNanos(-1500),
                        NOON.atOffset(ZoneOffset.of("-03:30"))));
        // Java cannot write these collections, so a copy of Mono's body is kept in dotnet/ for mutating.
        cases.add(new Case("legacy.bin", null, legacy(), Legacy.class));
    }

    private static Item pen() {
        return new Item("pen", new BigDecimal("1.50"));
    }

    private static Party ann() {
        Party party = new Party();
        party.name = "Ann";
        return party;
    }

    private static Till till(Object unsigned) {
        return new Till(
                new Card("4"),
                Arrays.asList(new Cash(new BigDecimal(5)), null),
                new Object[] {1, "s", new BigDecimal("2.5"), KEY, 'c', unsigned, State.NEW, pen(), null, new byte[] {1}
                },
                new Box<>(pen()),
                List.of(new Box<>(3)));
    }

    private static Order order() {
        Firm firm = new Firm();
        firm.name = "Acme";
        firm.vat = "V";
        return new Order(
                9,
                "a\tb\r\n\"",
                new int[] {1, 2},
                new Money("EUR", new BigDecimal("9.90")),
                null,
                List.of(pen()),
                List.of(new Cash(BigDecimal.ONE), new Card("4")),
                new Payment[] {new Card("5")},
                new Cash(new BigDecimal(2)),
                firm,
                List.of(ann()),
                HexFormat.of().parseHex("abcd"),
                NOON.toLocalDate(),
                "l",
                Channel.WEB);
    }

    private static Account account() {
        Account account = new Account();
        ((Entity) account).id = 1;
        account.owner = "Ann";
        account.tag = "t";
        account.id = 2;
        account.balance = new BigDecimal("3.50");
        return account;
    }

    static Team team() {
        Team team = new Team();
        team.captain = new Player("Ann", team);
        team.players = List.of(new Player("Bo", team), team.captain);
        return team;
    }

    private static Legacy legacy() {
        Map<Object, Object> table = new HashMap<>(Map.of("a", 1));
        table.put(2, null);
        String[] sparse = new String[1000];
        sparse[700] = "x";
        return new Legacy(
                List.of(1, "two", pen(), List.of(3L), Map.of()),
                table,
                new int[][] {{1, 2, 3}, {4, 5, 6}},
                new String[][][] {{{"a", null}}, {{null, "d"}}},
                new Integer[] {1, null, null, 4},
                List.of(1, 2, 3),
                List.of(2, 1),
                List.of("a", "b"),
                new TreeSet<>(Set.of(1, 2)),
                Map.of("a", 1),
                new TreeMap<>(Map.of("b", 2)),
                List.of(pen()),
                new int[] {7},
                List.of(200),
                Set.of(State.ON_HOLD),
                sparse,
                "m",
                "c");
    }

    private void one(String file, Object value) {
        cases.add(new Case(file, value, value, value.getClass()));
    }

    private void both(String name, Object value) {
        both(name, value, value, value.getClass());
    }

    private void both(String name, Object sent, Object read, Class<?> asked) {
        cases.add(new Case(name + ".xml", sent, read, asked));
        cases.add(new Case(name + ".bin", sent, read, asked));
    }
}
