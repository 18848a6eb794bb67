namespace System.Messaging;

public delegate void ReceiveCompletedEventHandler(object sender, ReceiveCompletedEventArgs e);

/// <summary>The end of a BeginReceive.</summary>
public class ReceiveCompletedEventArgs : EventArgs
{
    internal ReceiveCompletedEventArgs(IAsyncResult result) => AsyncResult = result;

    public IAsyncResult AsyncResult { get; set; }

    /// <summary>As EndReceive, so it throws if the read failed or timed out.</summary>
    public Message Message => AsyncRead.End(AsyncResult);
}
