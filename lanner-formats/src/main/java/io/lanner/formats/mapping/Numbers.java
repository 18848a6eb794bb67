package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Parses and converts numbers without changing them. */
public final class Numbers {
    private static final int DECIMAL_BITS = 96;
    private static final int DECIMAL_SCALE = 28;

    /** Beyond any double. A greater exponent would be costly to expand. */
    private static final int MAX_SCALE = 500;

    private Numbers() {}

    /** Takes ASCII digits only, where the JDK would take those of any script. */
    public static BigDecimal parse(String text) {
        if (text.length() > Limits.NUMBER_CHARS) {
            throw new Refusal("a number has more than " + Limits.NUMBER_CHARS + " characters");
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 'e') {
                throw malformed(null);
            }
        }
        try {
            BigDecimal number = new BigDecimal(text);
            if (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE) {
                throw new Refusal("a number's exponent is beyond " + MAX_SCALE);
            }
            return number;
        } catch (NumberFormatException e) {
            throw malformed(e);
        }
    }

    private static Refusal malformed(@Nullable Throwable cause) {
        return new Refusal("a value is not a number such as -1234.5", cause);
    }

    /** To the Java type of the scalar. */
    static Number convert(Number value, Scalar to) {
        boolean floating = value instanceof Double || value instanceof Float;
        try {
            if (floating && to == Scalar.DOUBLE) {
                return value.doubleValue();
            } else if (floating
                    && to == Scalar.SINGLE
                    && Double.compare(value.floatValue(), value.doubleValue()) == 0) {
                return value.floatValue();
            }
            BigDecimal number = decimal(value, to);
            return switch (to) {
                case SBYTE -> number.byteValueExact();
                case INT16 -> number.shortValueExact();
                case INT32 -> number.intValueExact();
                case INT64 -> number.longValueExact();
                case UINT64 -> number.toBigIntegerExact();
                case SINGLE -> keepingDigits(number, Float.valueOf(number.toString()), 6);
                case DOUBLE -> keepingDigits(number, Double.valueOf(number.toString()), 15);
                default -> number;
            };
        } catch (ArithmeticException | NumberFormatException e) {
            throw new Refusal("a number does not fit " + to.javaType().getSimpleName() + "; declare a wider type", e);
        }
    }

    private static BigDecimal decimal(Number value, Scalar to) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        } else if (value instanceof BigInteger integer) {
            return new BigDecimal(integer);
        } else if (value instanceof Double || value instanceof Float) {
            // A fraction is taken as it prints, so that 0.1 stays 0.1. A whole number must be exact.
            boolean fraction = to == Scalar.DECIMAL || to == Scalar.SINGLE;
            return fraction ? new BigDecimal(value.toString()) : new BigDecimal(value.doubleValue());
        }
        return BigDecimal.valueOf(value.longValue());
    }

    /** Few fractions are exact in binary, so one fits if it is right to the last digit that was given. */
    private static Number keepingDigits(BigDecimal given, Number rounded, int safeDigits) {
        boolean plainlySafe = given.precision() <= safeDigits && Math.abs(given.scale()) <= 2 * safeDigits;
        if (!plainlySafe) {
            BigDecimal error =
                    new BigDecimal(rounded.doubleValue()).subtract(given).abs();
            if (error.compareTo(given.stripTrailingZeros().ulp()) >= 0) {
                throw new ArithmeticException("digits would be lost");
            }
        }
        return rounded;
    }

    /** Checks the ranges that are narrower than that of the scalar's Java type. */
    static Number withinRange(Number value, Scalar scalar) {
        Number result = value instanceof BigDecimal decimal ? asDotNetDecimal(decimal) : value;
        boolean fits = switch (scalar) {
            case BYTE -> value.longValue() >>> Byte.SIZE == 0;
            case UINT16 -> value.longValue() >>> Short.SIZE == 0;
            case UINT32 -> value.longValue() >>> Integer.SIZE == 0;
            case UINT64 -> ((BigInteger) value).shiftRight(Long.SIZE).signum() == 0;
            case DECIMAL -> isDotNetDecimal((BigDecimal) result);
            default -> true;
        };
        if (!fits) {
            throw new Refusal("a number does not fit " + scalar.typeName());
        }
        return result;
    }

    /** Keeps the scale if .NET can, and otherwise drops trailing zeros. */
    private static BigDecimal asDotNetDecimal(BigDecimal value) {
        if (isDotNetDecimal(value)) {
            return value;
        }
        BigDecimal shortest = value.stripTrailingZeros();
        return shortest.scale() < 0 && shortest.scale() >= -DECIMAL_SCALE ? shortest.setScale(0) : shortest;
    }

    private static boolean isDotNetDecimal(BigDecimal value) {
        return value.scale() >= 0
                && value.scale() <= DECIMAL_SCALE
                && value.unscaledValue().abs().bitLength() <= DECIMAL_BITS;
    }
}
