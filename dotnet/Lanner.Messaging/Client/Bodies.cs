namespace Lanner.Messaging.Client;

/// <summary>Moves bytes into and out of a message's BodyStream.</summary>
internal static class Bodies
{
    public static Stream Rewound(Stream stream)
    {
        if (stream.CanSeek)
        {
            stream.Position = 0;
        }
        return stream;
    }

    public static byte[] Whole(Stream stream)
    {
        if (stream is MemoryStream memory)
        {
            return memory.ToArray();
        }
        using var copy = new MemoryStream();
        Rewound(stream).CopyTo(copy);
        return copy.ToArray();
    }

    public static void Put(Message message, MemoryStream body, int bodyType, string contentType)
    {
        message.BodyStream = Rewound(body);
        message.BodyType = bodyType;
        message.ContentType = contentType;
    }
}
