package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.Wait;
import io.jvmmemory.thread.RawAccess;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code Object}, and what {@code System} does with any object or array. */
final class ObjectNatives implements Library {
  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Object.getClass" -> call -> call.pushClass(call.raw.typeOf(call.objectAt(0)));
      case "java.lang.Object.hashCode", "java.lang.System.identityHashCode" ->
          call -> {
            long object = call.nullableAt(0);
            call.push(object == RawAccess.NULL ? 0 : call.raw.identityHash(object));
          };
      case "java.lang.Object.clone" -> ObjectNatives::copy;
      case "java.lang.Object.notify", "java.lang.Object.notifyAll" ->
          call -> call.machine.monitors.signal(call.thread, call.objectAt(0), name.endsWith("All"));
      case "java.lang.Object.wait", "java.lang.Object.wait0" ->
          method.isNative() ? ObjectNatives::await : null;
      case "java.lang.System.arraycopy" -> new ArrayCopy();
      default -> null;
    };
  }

  private static void copy(Call call) {
    JvmClass type = call.raw.typeOf(call.objectAt(0));
    if (!type.isArray() && !type.isSubtypeOf(call.machine.bootClass("java.lang.Cloneable"))) {
      throw new GuestException(CloneNotSupportedException.class, type.name());
    }
    call.pushReference(call.raw.allocateCopy(call.objectAt(0)));
  }

  private static void await(Call call) {
    long millis = call.longAt(1);
    if (millis < 0) {
      throw new GuestException(IllegalArgumentException.class, "timeout value is negative");
    }
    long nanos = millis == 0 ? Wait.FOREVER : TimeUnit.MILLISECONDS.toNanos(millis);
    call.machine.monitors.await(call, call.objectAt(0), nanos);
  }
}
