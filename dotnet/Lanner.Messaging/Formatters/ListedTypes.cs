using System.Collections;
using System.Reflection;
using System.Runtime.Serialization;

namespace Lanner.Messaging;

/// <summary>Lets a binary body name only plain values, plain collections, and the types that its receiver has listed.</summary>
internal sealed class ListedTypes : SerializationBinder
{
    private static readonly HashSet<Type> Plain =
    [
        typeof(object), typeof(string), typeof(decimal), typeof(DateTime), typeof(DateTimeOffset), typeof(TimeSpan), typeof(Guid),
        typeof(Nullable<>), typeof(List<>), typeof(Dictionary<,>), typeof(HashSet<>), typeof(KeyValuePair<,>), typeof(ArrayList), typeof(Hashtable),
    ];

    private readonly HashSet<Type> listed = [];
    private readonly string[] patterns = (Environment.GetEnvironmentVariable("LANNER_BINARY_TYPES") ?? "").Split([',', ' '], StringSplitOptions.RemoveEmptyEntries);

    public ListedTypes(Type[] targets) => Array.ForEach(targets, Add);

    public override Type BindToType(string assemblyName, string typeName)
    {
        // Assemblies are only looked for among those loaded and beside the program, by simple name, and no code of the type runs.
        Type? type = Type.GetType($"{typeName}, {assemblyName}", name => Assembly.Load(new AssemblyName(name.Name)), null, throwOnError: false);
        return type != null && Allows(type)
            ? type
            : throw new SerializationException($"The body names {typeName}; list it in the formatter's TargetTypes, or in LANNER_BINARY_TYPES.");
    }

    private void Add(Type type)
    {
        if (typeof(Delegate).IsAssignableFrom(type) || !listed.Add(type))
        {
            return;
        }
        Array.ForEach(type.HasElementType ? [type.GetElementType()] : type.GenericTypeArguments, Add);
        // The library's own types are not followed into their private fields.
        for (Type? each = type; each != null && each.Assembly != typeof(object).Assembly; each = each.BaseType)
        {
            foreach (FieldInfo field in each.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly))
            {
                if (!field.IsNotSerialized)
                {
                    Add(field.FieldType);
                }
            }
        }
    }

    private bool Allows(Type type)
    {
        if (type.IsPrimitive || type.IsEnum || listed.Contains(type))
        {
            return true;
        }
        if (type.IsArray)
        {
            return Allows(type.GetElementType());
        }
        Type definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
        if (!type.GenericTypeArguments.All(Allows))
        {
            return false;
        }
        if (patterns.Any(pattern => Matches(pattern, definition.FullName)))
        {
            Add(type);
            return true;
        }
        return Plain.Contains(definition) || IsStandardComparer(definition);
    }

    private static bool Matches(string pattern, string name) =>
        pattern.EndsWith("*", StringComparison.Ordinal) ? name.StartsWith(pattern.TrimEnd('*'), StringComparison.Ordinal) : name == pattern;

    /// <summary>A dictionary or a set is written with its comparer.</summary>
    private static bool IsStandardComparer(Type type) =>
        type.Assembly == typeof(object).Assembly
        && (typeof(StringComparer).IsAssignableFrom(type) || (type.Namespace == "System.Collections.Generic" && type.Name.Contains("EqualityComparer")));
}
