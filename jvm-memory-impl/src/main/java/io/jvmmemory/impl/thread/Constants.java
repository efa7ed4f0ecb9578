package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Foreign;
import io.jvmmemory.impl.classes.RuntimeSlot;

/** Threads' access to the objects of run-time constant pools (JVMS 5.1). */
final class Constants {
  private final ClassTable classes;

  Constants(ClassTable classes) {
    this.classes = classes;
  }

  long get(ThreadAccess access, ConstantSlot slot) {
    RuntimeSlot own = own(slot);
    if (!own.isBound()) {
      own.pool().owner().loader().holding(() -> resolve(access, own));
    }
    return access.nullableReference(own.object());
  }

  long bind(ThreadAccess access, ConstantSlot slot, long value) {
    RuntimeSlot own = own(slot);
    own.checkResolvedByEngine();
    own.bind(access.nullableAddress(value));
    return access.nullableReference(own.object());
  }

  private static RuntimeSlot resolve(ThreadAccess access, RuntimeSlot slot) {
    if (slot.symbol() instanceof Constant.StringLiteral literal) {
      slot.bind(access.address(access.intern(literal.text())));
    } else if (slot.symbol() instanceof Constant.ClassRef) {
      slot.bind(access.address(access.mirror(slot.pool().resolveClass(slot.index()))));
    }
    return slot;
  }

  private RuntimeSlot own(ConstantSlot slot) {
    if (!(slot instanceof RuntimeSlot own)) {
      throw Foreign.refusal(slot, ConstantSlot.class);
    }
    classes.own(own.pool().owner());
    return own;
  }
}
