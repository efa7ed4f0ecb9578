package io.jvmmemory.interpreter.guest;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The methods of {@code StackWalker}, over a copy of the stack. Hidden frames never show. */
final class StackWalks {
  private StackWalks() {}

  static <T> T walk(StackWalker walker, Function<? super Stream<StackFrame>, T> function) {
    return function.apply(frames(walker).stream());
  }

  static void forEach(StackWalker walker, Consumer<? super StackFrame> action) {
    frames(walker).forEach(Objects.requireNonNull(action));
  }

  static Class<?> getCallerClass(StackWalker walker) {
    Set<Option> options = optionsOf(walker);
    if (!options.contains(Option.RETAIN_CLASS_REFERENCE)) {
      throw new UnsupportedOperationException(
          "This stack walker does not have RETAIN_CLASS_REFERENCE access");
    }
    List<StackFrame> frames = frames(options, false);
    if (frames.size() < 2) {
      throw new IllegalCallerException("no caller frame");
    }
    return frames.get(1).getDeclaringClass();
  }

  private static List<StackFrame> frames(StackWalker walker) {
    Set<Option> options = optionsOf(walker);
    return frames(
        options,
        options.contains(Option.SHOW_REFLECT_FRAMES)
            || options.contains(Option.SHOW_HIDDEN_FRAMES));
  }

  private static List<StackFrame> frames(Set<Option> options, boolean withReflection) {
    List<StackFrame> frames = new ArrayList<>();
    for (WalkedFrame frame : allFrames()) {
      if (frame.owner != StackWalker.class && (withReflection || !isReflection(frame.owner))) {
        frame.options = options;
        frames.add(frame);
      }
    }
    return frames;
  }

  private static boolean isReflection(Class<?> type) {
    return type == Method.class
        || type == Constructor.class
        || type.getName().startsWith("jdk.internal.reflect.");
  }

  private static native Set<Option> optionsOf(StackWalker walker);

  /** Returns the current thread's frames, innermost first. */
  private static native WalkedFrame[] allFrames();
}
