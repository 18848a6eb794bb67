namespace Lanner.Messaging.Benchmark;

/// <summary>System.Messaging at its defaults. The body goes as a stream, since plain HTTP has no formatter either.</summary>
internal sealed class MessagingLink(string path) : ILink
{
    private readonly MessageQueue queue = new(path);

    public void Send(byte[] body) => queue.Send(new Message { BodyStream = new MemoryStream(body) });

    public byte[] Receive()
    {
        Stream body = queue.Receive(TimeSpan.Zero).BodyStream;
        return ((MemoryStream)body).GetBuffer();
    }
}
