package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanInitializationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.PropertyResolver;
import org.springframework.util.Assert;

/** Finds the {@link LannerListener} methods of an application's beans. */
final class ListenerFinder {
    private final ConfigurableListableBeanFactory beans;
    private final PropertyResolver properties;
    private final QueueManager manager;

    ListenerFinder(ConfigurableListableBeanFactory beans, PropertyResolver properties, QueueManager manager) {
        this.beans = beans;
        this.properties = properties;
        this.manager = manager;
    }

    /** Makes the lazy beans that have such methods, since nothing else might ask for them. */
    List<BeanListener> find() {
        Map<String, BeanListener> found = new TreeMap<>();
        for (String beanName : beans.getBeanNamesForType(Object.class)) {
            annotatedMethods(beanName).forEach((method, annotation) -> {
                String name = beanName + "." + method.getName();
                try {
                    Assert.isTrue(
                            !found.containsKey(name), "another listener has that name; rename one of the methods");
                    found.put(name, listener(name, beanName, method, annotation));
                } catch (IllegalArgumentException | IllegalStateException | MessageQueueException e) {
                    throw new BeanInitializationException(
                            "@LannerListener " + name + " is unusable: " + e.getMessage(), e);
                }
            });
        }
        return List.copyOf(found.values());
    }

    private Map<Method, LannerListener> annotatedMethods(String beanName) {
        Class<?> type =
                ScopedProxyUtils.isScopedTarget(beanName) ? null : AutoProxyUtils.determineTargetClass(beans, beanName);
        // Spring's own classes have no listeners, and the methods of some name classes that are optional.
        if (type == null || type.getName().startsWith("org.springframework.")) {
            return Map.of();
        }
        try {
            return MethodIntrospector.selectMethods(type, (MethodIntrospector.MetadataLookup<LannerListener>)
                    method -> AnnotatedElementUtils.findMergedAnnotation(method, LannerListener.class));
        } catch (IllegalStateException | LinkageError e) {
            System.getLogger(ListenerFinder.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Bean " + beanName + " could not be searched for @LannerListener: " + e);
            return Map.of();
        }
    }

    private BeanListener listener(String name, String beanName, Method method, LannerListener annotation) {
        Assert.isTrue(beans.isSingleton(beanName), "its bean has to be a singleton");
        ListenerSettings settings = ListenerSettings.of(annotation, properties);
        ListenerMethod target = new ListenerMethod(beans.getBean(beanName), method, settings.batch() != null);
        return new BeanListener(name, manager.queue(settings.queue()), settings, target);
    }
}
