namespace System.Messaging;

public delegate void PeekCompletedEventHandler(object sender, PeekCompletedEventArgs e);

/// <summary>The end of a BeginPeek.</summary>
public class PeekCompletedEventArgs : EventArgs
{
    internal PeekCompletedEventArgs(IAsyncResult result) => AsyncResult = result;

    public IAsyncResult AsyncResult { get; set; }

    /// <summary>As EndPeek, so it throws if the read failed or timed out.</summary>
    public Message Message => AsyncRead.End(AsyncResult);
}
