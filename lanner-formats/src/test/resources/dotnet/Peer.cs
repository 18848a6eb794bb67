// For each case, writes a body for Java to read, and says how the one from Java differs from the same value.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization.Formatters.Binary;
using System.Xml;
using System.Xml.Serialization;
using Shop;

static class Peer {
  static readonly Guid Key = new Guid("8f8fad5b-d9cb-869f-a165-70867728950e");
  static readonly DateTime Noon = new DateTime(2024, 2, 29, 12, 0, 1).AddTicks(1234567);
  static readonly DateTime Utc = DateTime.SpecifyKind(Noon, DateTimeKind.Utc);
  static string directory;

  static Item Pen() { return new Item { Sku = "pen", UnitPrice = 1.50m }; }

  static void Main(string[] arguments) {
    directory = arguments[0];
    Both("string", "a\0b\r\n\t<&>\uFDD0\uFFFF\U0001F680");
    Both("int", -7);
    Both("uint", uint.MaxValue);
    Both("bool", true);
    Both("char", '\u65E5');
    Both("double", 1e21);
    Both("decimal", -7922816251426433759354395.0330m);
    Both("guid", Key);
    Both("time", Utc);
    Both("bytes", new byte[] { 0, 255 });
    Both("enum", State.OnHold);
    Both("flags", Rights.Read | Rights.Admin);
    Both("longs", new[] { 1L, long.MaxValue });
    Both("items", new List<Item> { Pen(), null });
    Both("parties", new[] { new Party { Name = "Ann" } }, binary: false);
    Both("span", TimeSpan.MinValue, xml: false);
    Both("basket", new Basket {
      Id = Key, Items = new List<Item> { Pen() }, Spare = new Item[0], State = State.Shipped, Size = Size.Huge,
      Rights = Rights.Both, History = new List<State> { State.New, State.OnHold }, Keys = new List<Guid> { Key, Guid.Empty },
      Where = new Point { X = 1, Label = "here" }, Route = new[] { new Point { X = 2, Label = "there" }, new Point() },
      Notes = new List<string> { "", null, "x" }, Jagged = new[] { new[] { 1, 2 }, null, new int[0] } });
    Both("edges", new Edges {
      U8 = 255, I8 = -128, U16 = 65535, U32 = uint.MaxValue, U64 = ulong.MaxValue, I64 = long.MinValue,
      Floats = new[] { 0.1f, float.MaxValue, float.Epsilon, float.NaN, 16777216f },
      Doubles = new[] { 0.1 + 0.2, double.MinValue, double.Epsilon, double.NegativeInfinity, 1e-7 },
      Amounts = new[] { decimal.MaxValue, 0.0000000000000000000000000001m, -0.50m, 1000m },
      Letter = '\0', Letters = "a\u00E9\U0001F680".ToCharArray(), Switches = new[] { true, false }, Blob = new byte[0],
      Utc = Utc, Plain = Noon, Day = Noon.Date, Never = DateTime.MaxValue, Text = " a\rb ]]> ", Spaces = " \t" });
    Both("maybe", new Maybe { Count = 0, Price = 2.0m, Key = Key, State = State.New, When = Utc });
    Both("till", new Till {
      First = new Card { Number = "4" }, Rest = new List<Payment> { new Cash { Amount = 5m }, null },
      Anything = new object[] { 1, "s", 2.5m, Key, 'c', (ushort) 9, State.New, Pen(), null, new byte[] { 1 } },
      Gift = new Box<Item> { Content = Pen() }, Counts = new List<Box<int>> { new Box<int> { Content = 3 } } });
    Both("order", new Order {
      Number = 9, Note = "a\tb\r\n\"", Sizes = new[] { 1, 2 }, Total = new Money { Currency = "EUR", Amount = 9.90m },
      Lines = new List<Item> { Pen() }, Paid = new List<Payment> { new Cash { Amount = 1m }, new Card { Number = "4" } },
      Refunds = new Payment[] { new Card { Number = "5" } }, Deposit = new Cash { Amount = 2m },
      Buyer = new Firm { Name = "Acme", Vat = "V" }, Others = new List<Party> { new Party { Name = "Ann" } },
      Hash = new byte[] { 0xAB, 0xCD }, Due = Noon.Date, Local = "l" }, binary: false);
    Both("account", new Account(), xml: false);
    var team = new Team();
    team.Captain = new Player { Name = "Ann", Team = team };
    team.Players = new List<Player> { new Player { Name = "Bo", Team = team }, team.Captain };
    Both("team", team, xml: false);
    Both("tables", new Tables {
      BySku = new Dictionary<string, Item> { { "pen", Pen() }, { "none", null } },
      Rates = new Dictionary<int, decimal> { { 1, 0.10m } }, States = new Dictionary<Guid, State> { { Key, State.Shipped } },
      Empty = new Dictionary<string, int>(), Tags = new HashSet<string> { "a" }, NoTags = new HashSet<int>(),
      Wait = TimeSpan.FromTicks(-15), At = new DateTimeOffset(Noon, TimeSpan.FromMinutes(-210)) }, xml: false);
    Both("legacy", Legacy(), xml: false);
  }

  static Legacy Legacy() {
    var wrapping = new Queue<int>(new[] { 0, 1, 2 });
    wrapping.Dequeue();
    wrapping.Enqueue(3);
    var sparse = new string[1000];
    sparse[700] = "x";
    return new Legacy {
      Mixed = new ArrayList { 1, "two", Pen(), new[] { 3L }, new Hashtable() }, Table = new Hashtable { { "a", 1 }, { 2, null } },
      Grid = new[,] { { 1, 2, 3 }, { 4, 5, 6 } }, Cube = new[,,] { { { "a", null } }, { { null, "d" } } },
      Gaps = new int?[] { 1, null, null, 4 }, Queue = wrapping, Stack = new Stack<int>(new[] { 1, 2 }),
      Linked = new LinkedList<string>(new[] { "a", "b" }), Sorted = new SortedSet<int> { 2, 1 },
      Ranks = new SortedList<string, int> { { "a", 1 } }, Tree = new SortedDictionary<string, int> { { "b", 2 } },
      Wrapped = new Collection<Item> { Pen() }, Fixed = new List<int> { 7 }.AsReadOnly(), Octets = new List<byte> { 200 },
      Seen = new HashSet<State> { State.OnHold }, Sparse = sparse };
  }

  static void Both(string name, object value, bool xml = true, bool binary = true) {
    if (xml) {
      // With the writer and reader that XmlMessageFormatter uses.
      var serializer = new XmlSerializer(value.GetType());
      Exchange(name + ".xml", value,
        stream => serializer.Serialize(new XmlTextWriter(stream, null) { Formatting = Formatting.Indented }, value),
        stream => serializer.Deserialize(new XmlTextReader(stream) {
          WhitespaceHandling = WhitespaceHandling.Significant, DtdProcessing = DtdProcessing.Prohibit }));
    }
    if (binary) {
      Exchange(name + ".bin", value, stream => new BinaryFormatter().Serialize(stream, value), new BinaryFormatter().Deserialize);
    }
  }

  static void Exchange(string file, object value, Action<Stream> write, Func<Stream, object> read) {
    using (var stream = File.Create(Path.Combine(directory, "dotnet-" + file))) write(stream);
    string fromJava = Path.Combine(directory, "java-" + file);
    if (!File.Exists(fromJava)) return;
    string verdict;
    try {
      string expected = Show(value, new List<object>());
      string actual = Show(read(new MemoryStream(File.ReadAllBytes(fromJava))), new List<object>());
      verdict = actual == expected ? "same" : "expected " + expected + "\nbut read " + actual;
    } catch (Exception e) {
      verdict = e.ToString();
    }
    File.WriteAllText(Path.Combine(directory, "verdict-" + file), verdict);
  }

  // Shows types, private fields and which objects are shared.
  static string Show(object value, List<object> seen) {
    if (value == null) return "null";
    Type type = value.GetType();
    if (value is DateTime || value is DateTimeOffset) return ((IFormattable) value).ToString("o", null);
    if (value is double || value is float) return type.Name + ((IFormattable) value).ToString("R", CultureInfo.InvariantCulture);
    if (value is IConvertible || value is IFormattable) return type.Name + ":" + Convert.ToString(value, CultureInfo.InvariantCulture);
    if (value is IEnumerable) {
      var map = value as IDictionary;
      var items = map == null ? ((IEnumerable) value).Cast<object>() : map.Keys.Cast<object>().SelectMany(key => new[] { key, map[key] });
      return type + "[" + string.Join(", ", items.Select(item => Show(item, seen))) + "]";
    }
    int earlier = seen.FindIndex(each => ReferenceEquals(each, value));
    if (earlier >= 0) return "#" + earlier;
    seen.Add(value);
    string fields = "";
    for (Type level = type; level != null; level = level.BaseType) {
      var all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
      foreach (var field in level.GetFields(all)) fields += " " + field.Name + "=" + Show(field.GetValue(value), seen);
    }
    return type + "{" + fields + " }";
  }
}
