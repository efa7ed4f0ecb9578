package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.vm.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in the fields of an object on top of the operand stack, in place of a constructor. */
final class NewObject {
  private final Call call;
  private final JvmClass type;

  private NewObject(Call call, JvmClass type) {
    this.call = call;
    this.type = type;
  }

  /** Pushes a new instance of a class of the boot loader, initialized or not. */
  static NewObject push(Call call, String className) {
    JvmClass type = call.machine.bootClass(className);
    call.pushReference(call.raw.allocate(type));
    return new NewObject(call, type);
  }

  NewObject number(String field, int value) {
    call.raw.setInt(call.frame.peekReference(0), type.field(field), value);
    return this;
  }

  /** Sets a field to what {@code pushValue} pushes. */
  NewObject reference(String field, Runnable pushValue) {
    pushValue.run();
    long value = call.frame.popReference();
    call.raw.setReference(call.frame.peekReference(0), type.field(field), value);
    return this;
  }

  NewObject argument(String field, int slot) {
    return reference(field, () -> call.pushReference(call.nullableAt(slot)));
  }

  /** Sets a field to an interned string, as the JDK compares names by identity. */
  NewObject text(String field, @Nullable String value) {
    return value == null
        ? this
        : reference(field, () -> call.pushReference(call.raw.intern(value)));
  }

  NewObject type(String field, JvmClass value) {
    return reference(field, () -> call.pushClass(value));
  }

  NewObject types(String field, List<JvmClass> values) {
    return reference(field, () -> GuestArrays.pushClasses(call, values));
  }

  NewObject bytes(String field, byte @Nullable [] value) {
    return reference(field, () -> GuestArrays.pushBytes(call, value));
  }
}
