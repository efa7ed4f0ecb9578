package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import org.jspecify.annotations.Nullable;

/** Strings. */
final class StringNatives implements Library {
  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.String.intern" ->
          call -> call.pushReference(call.raw.intern(call.objectAt(0)));
      case "java.lang.StringUTF16.isBigEndian" -> Native.returning(0);
      default -> null;
    };
  }
}
