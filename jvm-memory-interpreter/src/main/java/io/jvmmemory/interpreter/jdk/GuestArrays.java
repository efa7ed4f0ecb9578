package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.thread.RawAccess;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves arrays between the host and the guest. */
final class GuestArrays {
  private GuestArrays() {}

  /** Pushes an array of a boot class, whose elements {@code pushElement} pushes one by one. */
  static <T> void push(Call call, String elementClass, List<T> values, Consumer<T> pushElement) {
    JvmClass type = call.machine.bootClass(elementClass).arrayClass();
    call.pushReference(call.raw.allocateArray(type, values.size()));
    for (int i = 0; i < values.size(); i++) {
      pushElement.accept(values.get(i));
      long element = call.frame.popReference();
      call.raw.setReference(call.frame.peekReference(0), i, element);
    }
  }

  static void pushStrings(Call call, List<String> strings) {
    push(call, "java.lang.String", strings, call::pushString);
  }

  static void pushClasses(Call call, List<JvmClass> classes) {
    push(call, "java.lang.Class", classes, call::pushClass);
  }

  static void pushBytes(Call call, byte @Nullable [] bytes) {
    if (bytes == null) {
      call.pushReference(RawAccess.NULL);
      return;
    }
    long array = call.raw.allocateArray(call.machine.bootClass("[B"), bytes.length);
    write(call.raw, array, 0, bytes, bytes.length);
    call.pushReference(array);
  }

  static byte[] read(RawAccess raw, long array, int offset, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) raw.getInt(array, offset + i);
    }
    return bytes;
  }

  static void write(RawAccess raw, long array, int offset, byte[] bytes, int length) {
    for (int i = 0; i < length; i++) {
      raw.setInt(array, offset + i, bytes[i]);
    }
  }
}
