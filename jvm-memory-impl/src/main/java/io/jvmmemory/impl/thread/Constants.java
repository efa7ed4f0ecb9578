package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Foreign;
import io.jvmmemory.impl.classes.RuntimeSlot;

/** One thread's access to the objects of run-time constant pools (JVMS 5.1). */
final class Constants {
  private final ThreadAccess access;
  private final ClassTable classes;

  Constants(ThreadAccess access, ClassTable classes) {
    this.access = access;
    this.classes = classes;
  }

  long get(ConstantSlot slot) {
    RuntimeSlot own = own(slot);
    if (!own.isBound()) {
      own.pool().owner().loader().holding(() -> resolve(own));
    }
    return access.nullableReference(own.object());
  }

  long bind(ConstantSlot slot, long value) {
    RuntimeSlot own = own(slot);
    own.checkResolvedByEngine();
    own.bind(access.nullableAddress(value));
    return access.nullableReference(own.object());
  }

  private RuntimeSlot resolve(RuntimeSlot slot) {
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
