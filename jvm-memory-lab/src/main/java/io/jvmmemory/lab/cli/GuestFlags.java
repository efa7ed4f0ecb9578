package io.jvmmemory.lab.cli;

import io.jvmmemory.interpreter.Interpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The flags of {@code java} that are for a program, and not for the runtime beneath it. */
final class GuestFlags {
  private final List<Consumer<Interpreter>> settings = new ArrayList<>();

  /** Keeps a flag, and returns true, if it sets a property or assertions. */
  boolean take(String flag) {
    if (flag.startsWith("-D") && flag.length() > 2) {
      String[] parts = flag.substring(2).split("=", 2);
      return settings.add(guest -> guest.property(parts[0], parts.length > 1 ? parts[1] : ""));
    }
    String[] parts = flag.split(":", 2);
    boolean enabled = flag.startsWith("-e");
    return switch (parts[0]) {
      case "-ea", "-enableassertions", "-da", "-disableassertions" ->
          settings.add(
              parts.length == 1 || parts[1].isEmpty()
                  ? guest -> guest.assertions(enabled)
                  : guest -> guest.assertions(parts[1], enabled));
      case "-esa", "-enablesystemassertions", "-dsa", "-disablesystemassertions" ->
          settings.add(guest -> guest.systemAssertions(enabled));
      default -> false;
    };
  }

  Interpreter applyTo(Interpreter interpreter) {
    for (Consumer<Interpreter> setting : settings) {
      setting.accept(interpreter);
    }
    return interpreter;
  }
}
