package io.lanner.formats.mapping;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Reflective calls, with their failures as refusals. */
final class Reflection {
    interface Call {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    private Reflection() {}

    static <T extends AccessibleObject> T open(T member) {
        if (!member.trySetAccessible()) {
            throw new Refusal(member + " is closed to reflection; open its package to lanner-formats");
        }
        return member;
    }

    static Constructor<?> constructor(Class<?> type, Class<?>... parameters) {
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new Refusal(type.getName() + " is abstract, and the body names none of its listed subtypes");
        }
        try {
            return open(type.getDeclaredConstructor(parameters));
        } catch (NoSuchMethodException e) {
            throw new Refusal(type.getName() + " needs a constructor without parameters, or to be a record", e);
        }
    }

    static Object create(Constructor<?> constructor, @Nullable Object... arguments) {
        return requireNonNull(call(constructor, () -> constructor.newInstance(arguments)));
    }

    static @Nullable Object call(AccessibleObject target, Call call) {
        try {
            return call.run();
        } catch (InvocationTargetException e) {
            throw new Refusal(
                    target + " threw " + e.getTargetException().getClass().getName(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new Refusal(target + " cannot be used", e);
        }
    }
}
