namespace Lanner.Messaging.Http;

/// <summary>An answer of the API.</summary>
internal sealed class Response(int status, Dictionary<string, string> headers)
{
    public int Status => status;

    public byte[] Body { get; set; } = [];

    public string? Raw(string name) => headers.TryGetValue(name, out string? value) ? value : null;

    /// <summary>A header whose value is percent-encoded, as Lanner's are.</summary>
    public string? this[string name] => Raw(name) is { } value ? Uri.UnescapeDataString(value) : null;

    public string Required(string name) => this[name] ?? throw Problems.Garbled($"it has no header {name}");

    public Json ToJson()
    {
        try
        {
            return Json.Parse(Encoding.UTF8.GetString(Body));
        }
        catch (FormatException e)
        {
            throw Problems.Garbled(e.Message);
        }
    }
}
