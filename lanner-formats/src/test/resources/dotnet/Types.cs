// The .NET side of the types in Shop.java.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Xml.Serialization;

namespace Shop {
  public enum State { New = 1, OnHold, Shipped = 10 }
  public enum Size : byte { Small, Huge = 200 }
  [Flags] public enum Rights { None = 0, Read = 1, Write = 2, Both = 3, Admin = int.MinValue }

  [Serializable] public struct Point { public int X; public string Label; }

  [Serializable] public class Item {
    public string Sku { get; set; }
    public decimal UnitPrice { get; set; }
  }

  [Serializable] public class Basket {
    public Guid Id; public List<Item> Items; public Item[] Spare; public State State; public Size Size;
    public Rights Rights; public Rights NoRights; public List<State> History; public List<Guid> Keys;
    public Point Where; public Point[] Route; public List<string> Notes; public int[][] Jagged;
  }

  [Serializable] public class Edges {
    public byte U8; public sbyte I8; public ushort U16; public uint U32; public ulong U64; public long I64;
    public float[] Floats; public double[] Doubles; public decimal[] Amounts; public char Letter; public char[] Letters;
    public bool[] Switches; public byte[] Blob; public DateTime Utc; public DateTime Plain; public DateTime Day;
    public DateTime Unset; public DateTime Never; public string Text; public string Spaces;
  }

  [Serializable] public class Maybe {
    public int? Count; public int? NoCount; public decimal? Price; public Guid? Key; public Guid? NoKey;
    public State? State; public DateTime? When; public string Nothing;
  }

  [Serializable, XmlInclude(typeof(Card)), XmlInclude(typeof(Cash))] public abstract class Payment { }
  [Serializable] public class Card : Payment { public string Number; }
  [Serializable] public class Cash : Payment { public decimal Amount; }
  [Serializable] public class Box<T> { public T Content; }
  [Serializable, XmlInclude(typeof(State))] public class Till {
    public Payment First; public List<Payment> Rest; public object[] Anything; public Box<Item> Gift;
    public List<Box<int>> Counts;
  }

  [Serializable] public class Entity {
    private int id; protected string owner; public string Tag { get; set; }
    protected Entity(int id, string owner) { this.id = id; this.owner = owner; }
  }
  [Serializable] public class Account : Entity {
    private int id; private decimal _balance;
    public Account() : base(1, "Ann") { id = 2; _balance = 3.50m; Tag = "t"; }
  }

  [Serializable] public class Team { public List<Player> Players; public Player Captain; }
  [Serializable] public class Player { public string Name; public Team Team; }

  [Serializable] public class Tables {
    public Dictionary<string, Item> BySku; public Dictionary<int, decimal> Rates; public Dictionary<Guid, State> States;
    public Dictionary<string, int> Empty; public HashSet<string> Tags; public HashSet<int> NoTags;
    public TimeSpan Wait; public DateTimeOffset At;
  }

  [Serializable] public class Legacy {
    public ArrayList Mixed; public Hashtable Table; public int[,] Grid; public string[,,] Cube; public int?[] Gaps;
    public Queue<int> Queue; public Stack<int> Stack; public LinkedList<string> Linked; public SortedSet<int> Sorted;
    public SortedList<string, int> Ranks; public SortedDictionary<string, int> Tree; public Collection<Item> Wrapped;
    public ReadOnlyCollection<int> Fixed; public List<byte> Octets; public HashSet<State> Seen; public string[] Sparse;
    private string m_name = "m"; private string codeField = "c";
  }

  [XmlRoot("order", Namespace = "urn:shop")] public class Order {
    [XmlAttribute("no")] public long Number;
    [XmlAttribute("note", Namespace = "urn:notes")] public string Note;
    [XmlAttribute] public int[] Sizes;
    [XmlElement("total")] public Money Total;
    [XmlElement("gone", IsNullable = true)] public string Gone;
    [XmlArray("lines"), XmlArrayItem("line")] public List<Item> Lines;
    [XmlElement("card", typeof(Card)), XmlElement("cash", typeof(Cash))] public List<Payment> Paid;
    [XmlArrayItem(typeof(Card)), XmlArrayItem(typeof(Cash))] public Payment[] Refunds;
    public Payment Deposit;
    public Party Buyer;
    public List<Party> Others;
    [XmlElement(DataType = "hexBinary")] public byte[] Hash;
    [XmlElement(DataType = "date")] public DateTime Due;
    [XmlElement(Namespace = "")] public string Local;
    public Channel Channel;
  }
  public class Money { [XmlAttribute("currency")] public string Currency; [XmlText] public decimal Amount; }
  [XmlType("party", Namespace = "urn:crm"), XmlInclude(typeof(Firm))] public class Party { public string Name; }
  [XmlType("firm", Namespace = "urn:firms")] public class Firm : Party { public string Vat; }
  public enum Channel { [XmlEnum("by web")] Web }
}
