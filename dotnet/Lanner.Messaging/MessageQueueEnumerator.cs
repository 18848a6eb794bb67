using System.Collections;

namespace System.Messaging;

/// <summary>Goes through the public queues that matched when it started.</summary>
public class MessageQueueEnumerator : MarshalByRefObject, IEnumerator, IDisposable
{
    private readonly MessageQueueCriteria criteria;
    private MessageQueue[]? found;
    private int index;

    internal MessageQueueEnumerator(MessageQueueCriteria criteria) => this.criteria = criteria;

    public MessageQueue Current => found?.ElementAtOrDefault(index) ?? throw new InvalidOperationException("It is on no queue; call MoveNext.");

    public IntPtr LocatorHandle => throw Arguments.NoHandle(nameof(LocatorHandle));

    object IEnumerator.Current => Current;

    public bool MoveNext()
    {
        index = found == null ? 0 : index + 1;
        found ??= MessageQueue.GetPublicQueues(criteria);
        return index < found.Length;
    }

    public void Reset() => found = null;

    public void Close() => Reset();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => Close();
}
