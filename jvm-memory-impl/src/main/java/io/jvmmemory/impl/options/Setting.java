package io.jvmmemory.impl.options;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Option;
import org.jspecify.annotations.Nullable;

/** One thing that the user asked for. */
sealed interface Setting {
  /** A value for a known option, from the builder or a flag such as {@code -Xmx}. */
  record Value<T>(Option<T> option, T value, String source) implements Setting {}

  /**
   * A {@code -XX:} flag, whose meaning depends on the collector.
   *
   * @param sign {@code +}, {@code -} or empty
   * @param value what follows the equals sign, if there is one
   */
  record Named(String sign, String name, @Nullable String value) implements Setting {
    /** Returns the flag as it was written after {@code -XX:}. */
    String text() {
      return sign + name + (value == null ? "" : "=" + value);
    }

    String source() {
      return "-XX:" + text();
    }

    /** Returns the state of a switch, and refuses any other form. */
    boolean asSwitch() {
      if (sign.isEmpty() || value != null) {
        throw new ConfigurationException(
            "Missing +/- setting for VM option '"
                + text()
                + "': write -XX:+"
                + name
                + " or -XX:-"
                + name);
      }
      return sign.equals("+");
    }

    /** Returns the text of the value, and refuses any other form. */
    String asValue() {
      if (!sign.isEmpty() || value == null) {
        String fault = sign.isEmpty() ? "Improperly specified" : "Unexpected +/- setting in";
        throw new ConfigurationException(
            fault + " VM option '" + name + "': write -XX:" + name + "=<value>");
      }
      return value;
    }
  }

  /** {@code -Xlog}, {@code -Xloggc} or {@code -verbose:gc}. */
  record Logging(String source) implements Setting {}

  /** A flag with no bearing on memory. */
  record Unrelated(String source) implements Setting {}

  /** A flag that bears on memory in a way that is not modelled. */
  record Unmodelled(String source) implements Setting {}
}
