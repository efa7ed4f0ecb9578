package io.jvmmemory.lab.report.steps;

import io.jvmmemory.classes.JvmClass;
import java.util.Locale;
import java.util.regex.Pattern;

/** Values and names as Java source would have them, at a length that fits in a picture. */
final class Text {
  static final int MAX_LENGTH = 80;

  /** The dollar before the name of a member class, but not before a number or in a lambda's. */
  private static final Pattern NESTING = Pattern.compile("(?<=[^$])\\$(?=\\p{L})");

  private Text() {}

  /** Returns a primitive from its raw bits and the first character of its descriptor. */
  static String primitive(char type, long bits) {
    return switch (type) {
      case 'Z' -> String.valueOf(bits != 0);
      case 'C' -> quoted(String.valueOf((char) bits), '\'');
      case 'F' -> String.valueOf(Float.intBitsToFloat((int) bits));
      case 'D' -> String.valueOf(Double.longBitsToDouble(bits));
      default -> String.valueOf(bits);
    };
  }

  static String quoted(String text, char quote) {
    StringBuilder literal = new StringBuilder().append(quote);
    for (int point : shortened(text).codePoints().toArray()) {
      int simple = "\n\r\t\\".indexOf(point);
      if (simple >= 0 || point == quote) {
        literal.append('\\').append(simple >= 0 ? "nrt\\".charAt(simple) : quote);
      } else if (Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE) {
        literal.append(String.format(Locale.ROOT, "\\u%04x", point));
      } else {
        literal.appendCodePoint(point);
      }
    }
    return literal.append(quote).toString();
  }

  static String shortened(String text) {
    if (text.length() <= MAX_LENGTH) {
      return text;
    }
    boolean splitsPair = Character.isHighSurrogate(text.charAt(MAX_LENGTH - 1));
    return text.substring(0, splitsPair ? MAX_LENGTH - 1 : MAX_LENGTH) + "…";
  }

  /** Returns the name of a class without its package. */
  static String name(JvmClass type) {
    if (type.isArray()) {
      return type.componentClass()
              .map(Text::name)
              .orElseGet(() -> type.elementType().orElseThrow().name().toLowerCase(Locale.ROOT))
          + "[]";
    }
    return className(type.name());
  }

  /** Returns what stands for a reference to an object that is not drawn. */
  static String undrawn(JvmClass type) {
    return name(type) + " …";
  }

  /** As {@link #name}, from a binary or an internal name. */
  static String className(String name) {
    int start = Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1;
    return NESTING.matcher(shortened(name.substring(start))).replaceAll(".");
  }
}
