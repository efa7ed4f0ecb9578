package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.PerClass;
import java.util.ArrayList;
import java.util.List;

/**
 * Ties the guest's {@code VarHandle} objects to variables. {@code VarHandle} is sealed, so one of
 * the JDK's subclasses serves for all: its fields hold the variable's anchor and a serial number.
 */
final class HandleObjects {
  static final String CLASS = "java.lang.invoke.VarHandleReferences$FieldInstanceReadOnly";

  /** What a handle stands for. Handles that are made alike share one. */
  record Meaning(long serial, Variable variable, boolean exact) {}

  private final PerClass<List<Meaning>> byAnchor = new PerClass<>(anchor -> new ArrayList<>());
  private final JvmClass handleClass;
  private final JvmField anchorField;
  private final JvmField serialField;
  private long lastSerial;

  HandleObjects(Machine machine) {
    handleClass = machine.bootClass(CLASS);
    anchorField = handleClass.field("receiverType");
    serialField = handleClass.field("fieldOffset");
  }

  /** Pushes a new handle. */
  void push(Call call, Variable variable, boolean exact) {
    call.pushReference(call.raw.allocate(handleClass));
    setClass(call, anchorField, variable.anchor);
    setClass(call, handleClass.field("fieldType"), variable.type.guestClass);
    long handle = call.frame.peekReference(0);
    call.raw.setLong(handle, serialField, intern(variable, exact).serial());
    call.raw.setInt(handle, handleClass.field("exact"), exact ? 1 : 0);
  }

  private static void setClass(Call call, JvmField field, JvmClass value) {
    long mirror = call.thread.mirror(value);
    call.raw.setReference(call.frame.peekReference(0), field, mirror);
  }

  private Meaning intern(Variable variable, boolean exact) {
    List<Meaning> known = byAnchor.get(variable.anchor);
    for (Meaning meaning : known) {
      if (meaning.exact() == exact && meaning.variable().isSameAs(variable)) {
        return meaning;
      }
    }
    Meaning added = new Meaning(++lastSerial, variable, exact);
    known.add(added);
    return added;
  }

  long serialOfReceiver(Call call) {
    return call.raw.getLong(call.objectAt(0), serialField);
  }

  /** Returns what the receiver of the current native method stands for. */
  Meaning receiver(Call call) {
    long anchor = call.raw.getReference(call.objectAt(0), anchorField);
    long serial = serialOfReceiver(call);
    for (Meaning meaning : byAnchor.get(call.raw.mirroredClass(anchor))) {
      if (meaning.serial() == serial) {
        return meaning;
      }
    }
    throw new GuestException(InternalError.class, "a VarHandle has been overwritten");
  }
}
