namespace System.Messaging;

/// <summary>MSMQ's cache of a sender's certificate. The queue manager signs here, so it holds nothing.</summary>
public sealed class SecurityContext : IDisposable
{
    internal SecurityContext()
    {
    }

    public void Dispose()
    {
    }
}
