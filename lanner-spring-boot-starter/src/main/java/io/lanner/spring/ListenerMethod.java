package io.lanner.spring;

import io.lanner.Message;
import io.lanner.Transaction;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** A bean's method, checked as fit to take messages, and the way to call it. Immutable. */
final class ListenerMethod {
    private enum Role {
        TRANSACTION,
        MESSAGE,
        BODY
    }

    private record Argument(Role role, BiFunction<List<Message>, Transaction, Object> value) {}

    private final Object bean;
    private final Class<?> beanClass;
    private final Method invocable;
    private final List<Argument> arguments = new ArrayList<>();

    /** The bean may be a proxy, and is then called as one, so that its advice runs. */
    ListenerMethod(Object bean, Method method, boolean batched) {
        this.bean = bean;
        this.beanClass = AopProxyUtils.ultimateTargetClass(bean);
        checkCallable(method);
        this.invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
        ReflectionUtils.makeAccessible(invocable);

        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (int i = 0; i < method.getParameterCount(); i++) {
            Argument argument = argumentFor(ResolvableType.forMethodParameter(method, i, beanClass), batched);
            Assert.isTrue(
                    roles.add(argument.role()),
                    "it may take the Message, the body and the Transaction, each only once");
            arguments.add(argument);
        }
        Assert.isTrue(
                roles.contains(Role.MESSAGE) || roles.contains(Role.BODY), "it takes neither a Message nor a body");
    }

    /** What Spring calls a transaction that the method's own {@code @Transactional} begins. */
    String transactionName() {
        return ClassUtils.getQualifiedMethodName(invocable, beanClass);
    }

    void invoke(List<Message> messages, Transaction transaction) throws Exception {
        Object[] values = arguments.stream()
                .map(argument -> argument.value().apply(messages, transaction))
                .toArray();
        try {
            invocable.invoke(bean, values);
        } catch (InvocationTargetException e) {
            ReflectionUtils.rethrowException(e.getTargetException());
        }
    }

    private void checkCallable(Method method) {
        Assert.isTrue(method.getReturnType() == void.class, "it has to return void; send a reply with LannerTemplate");
        Assert.isTrue(!Modifier.isStatic(method.getModifiers()), "it cannot be static");
        Assert.isTrue(
                !(AopUtils.isCglibProxy(bean) && Modifier.isFinal(method.getModifiers())),
                "it cannot be final, as its bean is behind a proxy");
        Assert.isTrue(
                !AnnotatedElementUtils.hasAnnotation(method, Async.class)
                        && !AnnotatedElementUtils.hasAnnotation(beanClass, Async.class),
                "with @Async a message would be consumed before its work is done; set concurrency instead");
    }

    private static Argument argumentFor(ResolvableType type, boolean batched) {
        if (type.toClass() == Transaction.class) {
            return new Argument(Role.TRANSACTION, (messages, transaction) -> transaction);
        }
        Assert.isTrue(
                batched == (type.toClass() == List.class),
                batched
                        ? "with batch it has to take a List"
                        : "it takes a List, which needs batch; for a body that is a list, take an array");
        ResolvableType element = batched ? type.getGeneric(0) : type;
        Role role = element.toClass() == Message.class ? Role.MESSAGE : Role.BODY;
        Function<Message, Object> reader = role == Role.MESSAGE ? message -> message : bodyReader(element);
        return new Argument(
                role,
                (messages, transaction) ->
                        batched ? messages.stream().map(reader).toList() : reader.apply(messages.get(0)));
    }

    private static Function<Message, Object> bodyReader(ResolvableType type) {
        Assert.isTrue(type.resolve() != null, "it does not say which class its body has");
        Assert.isTrue(
                !type.hasGenerics(),
                () -> "a body is read by its class, and " + type + " is generic; wrap it in a record");
        Class<?> body = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        Assert.isTrue(
                body != InputStream.class && body != Path.class,
                "to stream a body, take the Message and call bodyStream()");
        return message -> message.body(body);
    }
}
