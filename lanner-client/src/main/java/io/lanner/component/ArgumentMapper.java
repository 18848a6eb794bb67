package io.lanner.component;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.module.SimpleModule;

/** Sets Jackson up for arguments: no field is dropped or rounded, and no message can name a class. */
final class ArgumentMapper {
    private static final String REFUSAL = "a message cannot name a class";

    private ArgumentMapper() {}

    static JsonMapper create() {
        return JsonMapper.builder()
                .changeDefaultVisibility(visible -> visible.withFieldVisibility(JsonAutoDetect.Visibility.ANY))
                .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .polymorphicTypeValidator(new NoClassIds())
                .addModule(new SimpleModule()
                        .addDeserializer(Class.class, new NoClass<>())
                        .addDeserializer(JavaType.class, new NoClass<>())
                        .addKeyDeserializer(Class.class, new NoClassKey()))
                .build();
    }

    /** A container needs its declared type. Given that as the root's, Jackson would cut a subclass among its elements down to it. */
    static @Nullable Object whole(@Nullable Object argument, JavaType declared) {
        return argument == null || !declared.hasGenericTypes()
                ? argument
                : new JacksonSerializable.Base() {
                    @Override
                    public void serialize(JsonGenerator json, SerializationContext context) {
                        context.findTypedValueSerializer(declared, true).serialize(argument, json, context);
                    }

                    @Override
                    public void serializeWithType(
                            JsonGenerator json, SerializationContext context, TypeSerializer types) {
                        serialize(json, context);
                    }
                };
    }

    private static final class NoClassIds extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1;

        @Override
        public Validity validateSubClassName(DatabindContext context, JavaType base, String name) {
            return Validity.DENIED;
        }
    }

    private static final class NoClass<T> extends ValueDeserializer<T> {
        @Override
        public T deserialize(JsonParser json, DeserializationContext context) {
            return context.reportInputMismatch(Class.class, REFUSAL);
        }
    }

    private static final class NoClassKey extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) {
            return context.reportInputMismatch(Class.class, REFUSAL);
        }
    }
}
