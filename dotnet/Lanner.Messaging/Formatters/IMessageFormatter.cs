namespace System.Messaging;

/// <summary>Turns an object into a message's body, and back.</summary>
public interface IMessageFormatter : ICloneable
{
    bool CanRead(Message message);

    object Read(Message message);

    void Write(Message message, object obj);
}
