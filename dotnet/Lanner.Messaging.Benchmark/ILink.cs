namespace Lanner.Messaging.Benchmark;

/// <summary>One thread's way to the queue.</summary>
internal interface ILink
{
    /// <summary>Returns once the message is on disk.</summary>
    void Send(byte[] body);

    /// <summary>Of a message that has to be there. Returns once its removal is on disk.</summary>
    byte[] Receive();
}
