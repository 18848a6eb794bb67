package io.lanner.component;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.type.TypeFactory;

/** Finds what in a parameter's type would not come back as it was sent, or would let a message name a class. */
final class ArgumentTypes {
    private static final int MOST_TYPES = 10_000;

    private final TypeFactory types;
    private final Set<JavaType> seen = new HashSet<>();

    ArgumentTypes(TypeFactory types) {
        this.types = types;
    }

    Optional<String> faultIn(JavaType type) {
        Class<?> raw = type.getRawClass();
        if (!seen.add(type) || raw.isPrimitive() || raw.isEnum()) {
            return Optional.empty();
        }
        JsonTypeInfo subtypes = raw.getAnnotation(JsonTypeInfo.class);
        if (seen.size() > MOST_TYPES) {
            return Optional.of("its types never end");
        }
        if (raw == Class.class || JavaType.class.isAssignableFrom(raw) || namesClasses(subtypes)) {
            return Optional.of(raw.getName() + " would let a message name a class");
        }
        if (type.isContainerType() || type.isReferenceType() || raw == Optional.class) {
            return firstFault(Stream.of(type.getKeyType(), type.getContentType(), type.containedType(0))
                    .filter(Objects::nonNull));
        }
        if (raw == Object.class
                || (Modifier.isAbstract(raw.getModifiers())
                        && subtypes == null
                        && !raw.getName().startsWith("java.time."))) {
            return Optional.of(raw.getName() + " does not say which type to make; use a record or a concrete class");
        }
        if (raw.getName().startsWith("java.")) {
            return Optional.empty();
        }
        JsonSubTypes declared = raw.getAnnotation(JsonSubTypes.class);
        Stream<JavaType> others = Stream.concat(
                        declared == null
                                ? Stream.empty()
                                : Stream.of(declared.value()).map(JsonSubTypes.Type::value),
                        raw.isSealed() ? Stream.of(raw.getPermittedSubclasses()) : Stream.empty())
                .map(types::constructType);
        return faultInFields(type).or(() -> firstFault(others));
    }

    private Optional<String> faultInFields(JavaType type) {
        for (JavaType owner = type;
                owner != null && !owner.getRawClass().getName().startsWith("java.");
                owner = owner.getSuperClass()) {
            for (Field field : owner.getRawClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !Modifier.isTransient(field.getModifiers())
                        && !field.isSynthetic()) {
                    Optional<String> fault = namesClasses(field.getAnnotation(JsonTypeInfo.class))
                            ? Optional.of(field.getName() + " would let a message name a class")
                            : faultIn(types.resolveMemberType(field.getGenericType(), owner.getBindings()));
                    if (fault.isPresent()) {
                        return fault;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> firstFault(Stream<JavaType> parts) {
        return parts.flatMap(part -> faultIn(part).stream()).findFirst();
    }

    private static boolean namesClasses(@Nullable JsonTypeInfo info) {
        return info != null && (info.use() == JsonTypeInfo.Id.CLASS || info.use() == JsonTypeInfo.Id.MINIMAL_CLASS);
    }
}
