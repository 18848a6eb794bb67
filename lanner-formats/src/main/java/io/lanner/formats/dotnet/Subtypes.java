package io.lanner.formats.dotnet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Types that a body may hold in this one's place, like .NET's XmlInclude. A sealed type needs no such list. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Subtypes {
    Class<?>[] value();
}
