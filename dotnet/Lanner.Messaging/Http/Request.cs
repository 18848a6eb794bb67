using System.Globalization;

namespace Lanner.Messaging.Http;

/// <summary>A request to the API, which can be sent more than once.</summary>
internal sealed class Request(string method, string route)
{
    private readonly StringBuilder target = new(route, 128);
    private char separator = '?';

    public string Method => method;

    public string Target => target.ToString();

    public StringBuilder Headers { get; } = new();

    public List<byte[]> Body { get; } = [];

    /// <summary>Whether a second one does no harm if the first was carried out.</summary>
    public bool Repeatable { get; set; } = method == "GET";

    /// <summary>Whether an attempt went out and got no clear answer.</summary>
    public bool MayHaveRun { get; set; }

    /// <summary>How long the server has been asked to wait before it answers.</summary>
    public int WaitMs { get; set; }

    public CancellationToken Cancellation { get; set; }

    /// <summary>Percent-encodes UTF-8. Uri.EscapeDataString has a limit of length on .NET Framework.</summary>
    public static string Escape(string text)
    {
        var escaped = new StringBuilder(text.Length + 16);
        foreach (byte each in Encoding.UTF8.GetBytes(text))
        {
            bool plain = (char)each is (>= 'a' and <= 'z') or (>= 'A' and <= 'Z') or (>= '0' and <= '9') or '-' or '.' or '_' or '$' or '/';
            _ = plain ? escaped.Append((char)each) : escaped.Append('%').Append(each.ToString("X2", CultureInfo.InvariantCulture));
        }
        return escaped.ToString();
    }

    /// <summary>Adds a query parameter, unless its value is null.</summary>
    public Request With(string name, string? value)
    {
        if (value != null)
        {
            target.Append(separator).Append(name).Append('=').Append(Escape(value));
            separator = '&';
        }
        return this;
    }

    /// <summary>The value has to be printable ASCII.</summary>
    public Request WithHeader(string name, string value)
    {
        Headers.Append(name).Append(": ").Append(value).Append("\r\n");
        return this;
    }

    public Request WithJson(params (string Name, object? Value)[] members)
    {
        Body.Add(Encoding.UTF8.GetBytes(Json.Write(members)));
        return this;
    }

    public Request AsRepeatable()
    {
        Repeatable = true;
        return this;
    }
}
