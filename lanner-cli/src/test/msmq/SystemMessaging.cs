// A stand-in for what the export script uses of System.Messaging, written from its documented behaviour.
// It has no way to receive, send or change a queue, so a script that tried would fail.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using StandIn;

namespace System.Messaging
{
    public enum QueueAccessMode { Receive = 1, Send = 2, SendAndReceive = 3, Peek = 32 }
    public enum PeekAction { Current = int.MinValue, Next = int.MinValue + 1 }
    public enum MessagePriority { Lowest, VeryLow, Low, Normal, AboveNormal, High, VeryHigh, Highest }
    public enum EncryptionRequired { None, Optional, Body }
    public enum Acknowledgment { None = 0 }
    [Flags] public enum AcknowledgeTypes { None = 0 }

    public enum MessageQueueErrorCode
    {
        QueueNotFound = unchecked((int) 0xC00E0003),
        NoDs = unchecked((int) 0xC00E0013),
        IOTimeout = unchecked((int) 0xC00E001B),
        IllegalCursorAction = unchecked((int) 0xC00E001C),
        AccessDenied = unchecked((int) 0xC00E0025),
        UnsupportedOperation = unchecked((int) 0xC00E006A),
    }

    public class MessageQueueException : ExternalException
    {
        public MessageQueueException(MessageQueueErrorCode code) : base(code.ToString()) { MessageQueueErrorCode = code; }
        public MessageQueueErrorCode MessageQueueErrorCode { get; }
    }

    public class MessagePropertyFilter
    {
        public bool AcknowledgeType, Acknowledgment, AdministrationQueue, AppSpecific, ArrivedTime, Authenticated, Body,
            CorrelationId, DestinationQueue, Extension, Id, IsFirstInTransaction, IsLastInTransaction, Label, LookupId,
            Priority, Recoverable, ResponseQueue, SenderId, SentTime, SourceMachine, TimeToBeReceived, TimeToReachQueue,
            TransactionId, UseDeadLetterQueue, UseEncryption, UseJournalQueue, UseTracing;

        public void ClearAll()
        {
            foreach (var flag in GetType().GetFields()) flag.SetValue(this, false);
        }
    }

    public sealed class Cursor : IDisposable
    {
        internal long? At;
        public void Dispose() { }
    }

    public sealed class Message : IDisposable
    {
        const string NoId = @"00000000-0000-0000-0000-000000000000\0";
        const long InfiniteSeconds = uint.MaxValue;

        readonly Hashtable values;
        readonly MessagePropertyFilter filter;

        internal Message(Hashtable values, MessagePropertyFilter filter)
        {
            this.values = values;
            this.filter = filter;
        }

        T Get<T>(string name, T usual, string flag = null)
        {
            if (!(bool) typeof(MessagePropertyFilter).GetField(flag ?? name).GetValue(filter))
                throw new InvalidOperationException(name + " was not retrieved");
            return Machine.Read(values, name, usual);
        }

        MessageQueue QueueIn(string name)
        {
            string formatName = Get<string>(name, null);
            return formatName == null ? null : new MessageQueue("FORMATNAME:" + formatName, QueueAccessMode.SendAndReceive);
        }

        DateTime LocalTimeIn(string name) => DateTimeOffset.Parse(Get(name, "2020-01-01T00:00:00Z")).UtcDateTime.ToLocalTime();

        public AcknowledgeTypes AcknowledgeType => (AcknowledgeTypes) Get("AcknowledgeType", 0);
        public Acknowledgment Acknowledgment => (Acknowledgment) Get("Acknowledgment", 0);
        public MessageQueue AdministrationQueue => QueueIn("AdministrationQueue");
        public int AppSpecific => Get("AppSpecific", 0);
        public DateTime ArrivedTime => LocalTimeIn("ArrivedTime");
        public bool Authenticated => Get("Authenticated", false);
        public Stream BodyStream => new MemoryStream(Get("Body", new byte[0]));
        public int BodyType => Get("BodyType", 0, "Body");
        public string CorrelationId => Get("CorrelationId", NoId);
        public MessageQueue DestinationQueue => QueueIn("DestinationQueue");
        public byte[] Extension => Get("Extension", new byte[0]);
        public string Id => Get("Id", NoId);
        public bool IsFirstInTransaction => Get("IsFirstInTransaction", false);
        public bool IsLastInTransaction => Get("IsLastInTransaction", false);
        public string Label => Get("Label", "");
        public long LookupId => Get("LookupId", 0L);
        public MessagePriority Priority => (MessagePriority) Get("Priority", 3);
        public bool Recoverable => Get("Recoverable", true);
        public MessageQueue ResponseQueue => QueueIn("ResponseQueue");
        public byte[] SenderId => Get("SenderId", new byte[0]);
        public DateTime SentTime => LocalTimeIn("SentTime");
        public string SourceMachine => Machine.FromDirectory(Get("SourceMachine", Machine.Name));
        public TimeSpan TimeToBeReceived => TimeSpan.FromSeconds(Get("TimeToBeReceived", InfiniteSeconds));
        public TimeSpan TimeToReachQueue => TimeSpan.FromSeconds(Get("TimeToReachQueue", InfiniteSeconds));
        public string TransactionId => Get("TransactionId", NoId);
        public bool UseDeadLetterQueue => Get("UseDeadLetterQueue", false);
        public bool UseEncryption => Get("UseEncryption", false);
        public bool UseJournalQueue => Get("UseJournalQueue", false);
        public bool UseTracing => Get("UseTracing", false);

        public void Dispose() { }
    }

    public sealed class MessageQueue : IEnumerable, IDisposable
    {
        const long InfiniteSize = uint.MaxValue;

        readonly QueueAccessMode mode;

        public MessageQueue(string path, QueueAccessMode accessMode)
        {
            if (!path.StartsWith("FormatName:", StringComparison.OrdinalIgnoreCase)) throw new ArgumentException(path);
            FormatName = path.Substring("FormatName:".Length);
            mode = accessMode;
        }

        public static Guid GetMachineId(string machine) => Machine.FromDirectory(Machine.Id);
        public static MessageQueue[] GetPrivateQueuesByMachine(string machine) => List(true);
        public static MessageQueue[] GetPublicQueuesByMachine(string machine) => Machine.FromDirectory(List(false));

        static MessageQueue[] List(bool isPrivate)
        {
            var found = new List<MessageQueue>();
            foreach (string name in Machine.Queues.Keys)
                if (name != "SYSTEM$" && name.StartsWith(@"private$\", StringComparison.Ordinal) == isPrivate)
                    found.Add(new MessageQueue($@"FormatName:DIRECT=OS:{Machine.Name}\{name}", QueueAccessMode.SendAndReceive));
            return found.ToArray();
        }

        StoredQueue Stored => Machine.Find(FormatName);

        public string FormatName { get; }
        public MessagePropertyFilter MessageReadPropertyFilter { get; } = new MessagePropertyFilter();
        public bool CanRead => Stored != null;
        public string MachineName => Stored == null ? null : Machine.Name;
        public string QueueName => Stored.Name;
        public bool Authenticate => Machine.Read(Stored.Settings, "Authenticate", false);
        public short BasePriority => Machine.Read(Stored.Settings, "BasePriority", (short) 0);
        public Guid Category => Guid.Parse(Machine.Read(Stored.Settings, "Category", Guid.Empty.ToString()));
        public EncryptionRequired EncryptionRequired => (EncryptionRequired) Machine.Read(Stored.Settings, "EncryptionRequired", 1);
        public string Label => Machine.Read(Stored.Settings, "Label", "");
        public long MaximumJournalSize => Machine.Read(Stored.Settings, "MaximumJournalSize", InfiniteSize);
        public long MaximumQueueSize => Machine.Read(Stored.Settings, "MaximumQueueSize", InfiniteSize);
        public string MulticastAddress => Machine.Read<string>(Stored.Settings, "MulticastAddress", null);
        public bool Transactional => Machine.Read(Stored.Settings, "Transactional", false);
        public bool UseJournalQueue => Machine.Read(Stored.Settings, "UseJournalQueue", false);

        public Cursor CreateCursor() => new Cursor();

        public Message Peek(TimeSpan timeout, Cursor cursor, PeekAction action)
        {
            if (mode != QueueAccessMode.Peek) throw new InvalidOperationException("opened for more than peeking");
            if (action == PeekAction.Next && cursor.At == null) throw new MessageQueueException(MessageQueueErrorCode.IllegalCursorAction);
            if (action == PeekAction.Next) Stored.BeforeNext?.Invoke(Stored);

            long from = action == PeekAction.Next ? cursor.At.Value + 1 : cursor.At ?? 0;
            Hashtable next = Stored.FirstVisible(Machine.SuffixOf(FormatName), from);
            if (next == null) throw new MessageQueueException(MessageQueueErrorCode.IOTimeout);
            cursor.At = (long) next["LookupId"];
            return new Message(next, MessageReadPropertyFilter);
        }

        // The real one reads the whole queue, which PowerShell would do to any that is returned or piped.
        public IEnumerator GetEnumerator()
        {
            Environment.FailFast("a MessageQueue was enumerated");
            return null;
        }

        public void Dispose() { }
    }
}

namespace StandIn
{
    using System.Messaging;

    // A message is a table of its properties. "In" is its subqueue or JOURNAL, and "Locked" hides it from peeks.
    public sealed class StoredQueue
    {
        static long lastNumber;

        public readonly List<Hashtable> Messages = new List<Hashtable>();
        public string Name;
        public Hashtable Settings;
        public Action<StoredQueue> BeforeNext;

        public void Add(Hashtable message)
        {
            long number = ++lastNumber;
            long lookupId = ((7L - Machine.Read(message, "Priority", 3)) << 56) + number;
            message["LookupId"] = lookupId;
            message["Id"] = message["Id"] ?? Machine.Id + @"\" + number;
            Messages.Insert(IndexFrom(lookupId), message);
        }

        int IndexFrom(long lookupId)
        {
            int low = 0, high = Messages.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if ((long) Messages[middle]["LookupId"] < lookupId) low = middle + 1; else high = middle;
            }
            return low;
        }

        static bool IsIn(Hashtable message, string part) =>
            part.Equals(Machine.Read(message, "In", ""), StringComparison.OrdinalIgnoreCase);

        internal Hashtable FirstVisible(string part, long fromLookupId)
        {
            int at = Messages.FindIndex(IndexFrom(fromLookupId), message => IsIn(message, part) && !message.ContainsKey("Locked"));
            return at < 0 ? null : Messages[at];
        }

        internal int JournalCount => Messages.FindAll(message => IsIn(message, "JOURNAL")).Count;
    }

    // The COM class MSMQ.MSMQManagement.
    public sealed class Management
    {
        StoredQueue queue;

        public void Init(object machine, object pathName, object formatName)
        {
            if (Machine.SuffixOf((string) formatName) != "") throw new COMException("unsupported", unchecked((int) 0xC00E0020));
            queue = Machine.Find((string) formatName);
            if (queue.Settings.ContainsKey("NoCount")) throw new COMException("access denied", unchecked((int) 0xC00E0025));
            if (queue.Messages.Count == 0) throw new COMException("not active", unchecked((int) 0xC00E0004));
        }

        public int MessageCount => queue.Messages.Count - queue.JournalCount;
        public int JournalMessageCount => queue.JournalCount;
    }

    public static class Machine
    {
        public const string Name = "OLD-SHOP";
        public static readonly Guid Id = Guid.Parse("11111111-2222-3333-4444-555555555555");
        public static readonly Dictionary<string, StoredQueue> Queues = new Dictionary<string, StoredQueue>();

        // UnsupportedOperation is workgroup mode.
        public static MessageQueueErrorCode? DirectoryError;

        public static StoredQueue Create(string name, Hashtable settings) =>
            Queues[name] = new StoredQueue { Name = name, Settings = settings };

        internal static T FromDirectory<T>(T answer) =>
            DirectoryError == null ? answer : throw new MessageQueueException(DirectoryError.Value);

        // An exception in place of a value is thrown when that is read.
        internal static T Read<T>(Hashtable values, string name, T usual)
        {
            object value = values[name] is System.Management.Automation.PSObject wrapped ? wrapped.BaseObject : values[name];
            if (value is Exception failure) throw failure;
            return value == null ? usual : (T) Convert.ChangeType(value, typeof(T));
        }

        internal static string SuffixOf(string formatName) => formatName.Contains(';') ? formatName.Split(';')[1] : "";

        internal static StoredQueue Find(string formatName)
        {
            string stem = formatName.Split(';')[0];
            foreach (StoredQueue queue in Queues.Values)
                if (stem == $@"DIRECT=OS:{Name}\{queue.Name}" || stem == Read(queue.Settings, "FormatName", "")) return queue;
            throw new MessageQueueException(MessageQueueErrorCode.QueueNotFound);
        }
    }
}
