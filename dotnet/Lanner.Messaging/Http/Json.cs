using System.Globalization;

namespace Lanner.Messaging.Http;

/// <summary>A JSON object of the API. .NET Standard has no parser, and a package would clash with the application's version of it.</summary>
internal sealed class Json
{
    private const int DeepestNesting = 32;

    private readonly Dictionary<string, object?> members = [];

    /// <summary>Null if it is absent, or no string.</summary>
    public string? this[string name] => Member(name) as string;

    public string Text(string name) => this[name] ?? throw Problems.Garbled($"it has no {name}");

    public long? Number(string name) => (long?)(Member(name) as decimal?);

    public bool Flag(string name) => Member(name) is true;

    public IEnumerable<Json> Objects(string name) => (Member(name) as List<object?> ?? []).OfType<Json>();

    private object? Member(string name) => members.TryGetValue(name, out object? value) ? value : null;

    /// <exception cref="FormatException">It is no JSON object.</exception>
    public static Json Parse(string text) =>
        new Parser(text).Value(0) as Json ?? throw new FormatException("it is no JSON object");

    /// <summary>Writes an object of strings, numbers, flags, nulls and dictionaries of strings.</summary>
    public static string Write(IEnumerable<(string Name, object? Value)> members) =>
        "{" + string.Join(",", members.Select(member => Quote(member.Name) + ":" + Literal(member.Value))) + "}";

    private static string Literal(object? value) => value switch
    {
        null => "null",
        string text => Quote(text),
        bool flag => flag ? "true" : "false",
        IDictionary<string, string> pairs => Write(pairs.Select(pair => (pair.Key, (object?)pair.Value))),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture),
    };

    private static string Quote(string text)
    {
        var quoted = new StringBuilder("\"");
        foreach (char each in text)
        {
            _ = each is < ' ' or '"' or '\\' ? quoted.Append($"\\u{(int)each:x4}") : quoted.Append(each);
        }
        return quoted.Append('"').ToString();
    }

    private sealed class Parser(string text)
    {
        private int at;

        public object? Value(int depth)
        {
            if (depth > DeepestNesting)
            {
                throw new FormatException("the JSON is nested too deeply");
            }
            if (Skips('{'))
            {
                var json = new Json();
                while (!Skips('}'))
                {
                    string name = Value(depth + 1) as string ?? throw new FormatException("a JSON name is no string");
                    json.members[name] = Skips(':') ? Value(depth + 1) : throw new FormatException("JSON lacks a colon");
                    Skips(',');
                }
                return json;
            }
            if (Skips('['))
            {
                List<object?> items = [];
                while (!Skips(']'))
                {
                    items.Add(Value(depth + 1));
                    Skips(',');
                }
                return items;
            }
            return Skips('"') ? RestOfString() : Word();
        }

        private object? Word()
        {
            int start = at;
            while (at < text.Length && (char.IsLetterOrDigit(text[at]) || text[at] is '-' or '+' or '.'))
            {
                at++;
            }
            return text.Substring(start, at - start) switch
            {
                "null" => null,
                "true" => true,
                "false" => false,
                string word when decimal.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out decimal number) => number,
                _ => throw new FormatException("the JSON lacks a value"),
            };
        }

        private string RestOfString()
        {
            var value = new StringBuilder();
            for (char next = Next(); next != '"'; next = Next())
            {
                value.Append(next != '\\' ? next : Next() switch
                {
                    'u' => (char)int.Parse(new string([Next(), Next(), Next(), Next()]), NumberStyles.HexNumber, CultureInfo.InvariantCulture),
                    'b' => '\b',
                    'f' => '\f',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    char itself => itself,
                });
            }
            return value.ToString();
        }

        private char Next() => at < text.Length ? text[at++] : throw new FormatException("the JSON is cut short");

        private bool Skips(char expected)
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
            {
                at++;
            }
            bool found = at < text.Length && text[at] == expected;
            at += found ? 1 : 0;
            return found;
        }
    }
}
