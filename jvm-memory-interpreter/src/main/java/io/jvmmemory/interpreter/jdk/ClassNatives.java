package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Mirrors;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** What a {@code Class} says of its place among the types. */
final class ClassNatives implements Library {
  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Class.getPrimitiveClass" ->
          call -> call.pushClass(call.machine.mirrors.primitive(call.stringAt(0)));

      case "java.lang.Class.initClassName" -> ClassNatives::initName;
      case "java.lang.Class.isArray" -> call -> call.push(call.classAt(0).isArray());
      case "java.lang.Class.isInterface" -> call -> call.push(call.classAt(0).isInterface());
      case "java.lang.Class.isPrimitive" -> call -> call.push(Mirrors.isPrimitive(call.classAt(0)));
      case "java.lang.Class.isHidden" -> call -> call.push(call.classAt(0).isHidden());
      case "java.lang.Class.isInstance" ->
          call -> {
            long object = call.nullableAt(1);
            call.push(
                object != RawAccess.NULL && call.raw.typeOf(object).isSubtypeOf(call.classAt(0)));
          };
      case "java.lang.Class.isAssignableFrom" ->
          call -> {
            JvmClass other = call.classAt(1);
            call.push(
                Mirrors.isPrimitive(other)
                    ? other == call.classAt(0)
                    : other.isSubtypeOf(call.classAt(0)));
          };
      case "java.lang.Class.getSuperclass" ->
          call -> {
            JvmClass type = call.classAt(0);
            boolean none = type.isInterface() || Mirrors.isPrimitive(type);
            call.pushClass(none ? null : type.superclass().orElse(null));
          };
      case "java.lang.Class.getInterfaces0" ->
          call -> GuestArrays.pushClasses(call, call.classAt(0).interfaces());
      default -> null;
    };
  }

  private static void initName(Call call) {
    long text = call.raw.intern(Mirrors.nameOf(call.classAt(0)));
    call.raw.setReference(call.objectAt(0), call.machine.field("java.lang.Class.name"), text);
    call.pushReference(text);
  }
}
