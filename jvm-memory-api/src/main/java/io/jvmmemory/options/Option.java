package io.jvmmemory.options;

import io.jvmmemory.error.ConfigurationException;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A named, typed setting, written {@code -XX:Name=value} or {@code -XX:+Name} as a flag. Options
 * are compared by identity, so keep each in a constant.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
  private static final Pattern NUMBER =
      Pattern.compile("(?:0[xX](\\p{XDigit}+)|(\\d+))([kKmMgGtT]?)");
  private static final Pattern DECIMAL = Pattern.compile("\\d+(\\.\\d+([eE][-+]?\\d+)?)?");

  private final String name;
  private final Class<T> type;
  private final T defaultValue;
  private final Function<String, T> parser;
  private final Predicate<T> range;
  private final String expected;

  private Option(
      String name,
      Class<T> type,
      T defaultValue,
      Function<String, T> parser,
      Predicate<T> range,
      String expected) {
    this.name = name;
    this.type = type;
    this.defaultValue = defaultValue;
    this.parser = parser;
    this.range = range;
    this.expected = expected;
  }

  /** Declares a number of bytes, which a flag may write with a suffix, as in {@code 64k}. */
  public static Option<Long> size(String name, long defaultBytes) {
    return new Option<>(
        name,
        Long.class,
        defaultBytes,
        Option::parseNumber,
        bytes -> bytes >= 0,
        "a whole number of bytes, with an optional k, m, g or t");
  }

  /** Declares a whole number from {@code min} to {@code max}, inclusive. */
  public static Option<Integer> number(String name, int defaultValue, int min, int max) {
    return new Option<>(
        name,
        Integer.class,
        defaultValue,
        text -> Math.toIntExact(parseNumber(text)),
        value -> value >= min && value <= max,
        "a whole number from " + min + " to " + max);
  }

  /** Declares a number from {@code min} to {@code max}, inclusive, that may have a fraction. */
  public static Option<Double> decimal(String name, double defaultValue, double min, double max) {
    return new Option<>(
        name,
        Double.class,
        defaultValue,
        Option::parseDecimal,
        value -> value >= min && value <= max,
        "a number from " + min + " to " + max);
  }

  /** Declares any text, such as the name of a file. */
  public static Option<String> text(String name, String defaultValue) {
    return new Option<>(name, String.class, defaultValue, text -> text, text -> true, "any text");
  }

  /** Declares a switch. */
  public static Option<Boolean> toggle(String name, boolean defaultValue) {
    return among(name, Boolean.class, defaultValue, List.of(true, false));
  }

  /** Declares a choice. A flag writes {@code MARK_SWEEP} as {@code mark-sweep}. */
  public static <E extends Enum<E>> Option<E> choice(String name, E defaultValue) {
    Class<E> type = defaultValue.getDeclaringClass();
    return among(name, type, defaultValue, List.of(type.getEnumConstants()));
  }

  /** Returns the name, as it follows {@code -XX:}. */
  public String name() {
    return name;
  }

  /** Returns the class of the values. */
  public Class<T> type() {
    return type;
  }

  /** Returns the value that holds when none is given or derived. */
  public T defaultValue() {
    return defaultValue;
  }

  /**
   * Returns the value that {@code text} stands for in a flag.
   *
   * @throws ConfigurationException if it is malformed or out of range
   */
  public T parse(String text) {
    T value;
    try {
      value = parser.apply(text);
    } catch (NumberFormatException | ArithmeticException | NoSuchElementException e) {
      throw refusal(text);
    }
    return check(value);
  }

  /**
   * Returns {@code value} if this option allows it.
   *
   * @throws ConfigurationException if it is out of range
   */
  public T check(T value) {
    if (!range.test(value)) {
      throw refusal(value);
    }
    return value;
  }

  @Override
  public String toString() {
    return name;
  }

  private ConfigurationException refusal(Object value) {
    return new ConfigurationException(
        "Improperly specified VM option '" + name + "=" + value + "': expected " + expected);
  }

  private static <T> Option<T> among(String name, Class<T> type, T defaultValue, List<T> values) {
    Function<String, T> parser =
        text ->
            values.stream()
                .filter(value -> spell(value).equals(spell(text)))
                .findFirst()
                .orElseThrow();
    String expected = values.stream().map(Option::spell).collect(Collectors.joining(" or "));
    return new Option<>(name, type, defaultValue, parser, values::contains, expected);
  }

  private static String spell(Object value) {
    return value.toString().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static double parseDecimal(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      throw new NumberFormatException(text);
    }
    return Double.parseDouble(text);
  }

  private static long parseNumber(String text) {
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      throw new NumberFormatException(text);
    }
    long digits =
        number.group(1) != null
            ? Long.parseLong(number.group(1), 16)
            : Long.parseLong(number.group(2));
    String suffix = number.group(3).toLowerCase(Locale.ROOT);
    int power = suffix.isEmpty() ? 0 : "kmgt".indexOf(suffix) + 1;
    return Math.multiplyExact(digits, 1L << (10 * power));
  }
}
