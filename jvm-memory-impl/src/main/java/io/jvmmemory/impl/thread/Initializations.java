package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeField;
import io.jvmmemory.thread.ClassInitialization;
import java.util.HashSet;
import java.util.Set;

/**
 * The classes that one thread is initializing. Each keeps its loader, even with no frame to do so.
 */
final class Initializations implements ClassInitialization {
  private final ThreadAccess access;
  private final ClassTable classes;
  private final Set<RuntimeClass> claimed = new HashSet<>();

  Initializations(ThreadAccess access) {
    this.access = access;
    classes = access.threads.core.classes();
  }

  @Override
  public Step begin(JvmClass type) {
    RuntimeClass own = classes.own(type);
    return own.state() == ClassState.INITIALIZED
        ? Step.PROCEED
        : own.loader().changing(() -> decide(own));
  }

  private Step decide(RuntimeClass type) {
    type.link();
    return switch (type.state()) {
      case LOADED, LINKED -> claim(type);
      case BEING_INITIALIZED -> claimed.contains(type) ? Step.PROCEED : Step.WAIT;
      case INITIALIZED -> Step.PROCEED;
      case ERRONEOUS ->
          throw new LinkageException(
              NoClassDefFoundError.class, "Could not initialize class " + type);
    };
  }

  private Step claim(RuntimeClass type) {
    access.enter();
    try {
      // A literal may not fit in the heap, and the class must then stay free to try again.
      type.declaredFields().forEach(field -> assignConstant((RuntimeField) field));
    } finally {
      access.exit();
    }
    claimed.add(type);
    type.loader().hold();
    type.setState(ClassState.BEING_INITIALIZED);
    return Step.INITIALIZE;
  }

  private void assignConstant(RuntimeField field) {
    RuntimeClass owner = field.owner();
    Constant value = field.constantValue().orElse(null);
    if (value instanceof Constant.IntValue number) {
      access.setInt(access.mirror(owner), field, narrowed(number.value(), field.type()));
    } else if (value instanceof Constant.LongValue number) {
      access.setLong(access.mirror(owner), field, number.value());
    } else if (value instanceof Constant.FloatValue number) {
      access.setFloat(access.mirror(owner), field, number.value());
    } else if (value instanceof Constant.DoubleValue number) {
      access.setDouble(access.mirror(owner), field, number.value());
    } else if (value != null) {
      // A class with statics has its mirror, so asking for it leaves the string valid.
      long string = access.getConstant(owner.constantPool().slot(field.constantIndex()));
      access.setReference(access.mirror(owner), field, string);
    }
  }

  /** A class file may give a narrow field any int, of which HotSpot keeps the low bits. */
  private static int narrowed(int value, ValueType type) {
    return switch (type) {
      case BOOLEAN -> value & 1;
      case BYTE -> (byte) value;
      case CHAR -> (char) value;
      case SHORT -> (short) value;
      default -> value;
    };
  }

  @Override
  public void complete(JvmClass type) {
    finish(type, ClassState.INITIALIZED);
  }

  @Override
  public void fail(JvmClass type) {
    finish(type, ClassState.ERRONEOUS);
  }

  private void finish(JvmClass type, ClassState outcome) {
    access.threads.core.safepoints().checkUsable();
    RuntimeClass own = classes.own(type);
    checkState(claimed.remove(own), "This thread is not initializing %s", own);
    settle(own, outcome);
  }

  private static void settle(RuntimeClass type, ClassState outcome) {
    type.setState(outcome);
    type.loader().release();
  }

  /** Fails what the thread leaves unfinished, so that no other waits for ever. */
  void abandon() {
    claimed.forEach(type -> settle(type, ClassState.ERRONEOUS));
    claimed.clear();
  }
}
