using System.Text.RegularExpressions;

namespace Lanner.Messaging.Client;

/// <summary>A message's id is a GUID, a backslash and a number.</summary>
internal static class MessageIds
{
    public const string Zero = @"00000000-0000-0000-0000-000000000000\0";

    private static readonly Regex Shape = new(@"^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\\(-?[0-9]+)\z");

    public static bool IsOne(string text) => Shape.Match(text) is { Success: true } match && int.TryParse(match.Groups[2].Value, out _);
}
