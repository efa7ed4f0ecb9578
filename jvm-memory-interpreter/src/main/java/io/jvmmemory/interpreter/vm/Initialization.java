package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.ClassInitialization;
import java.util.Iterator;

/** The procedure of JVMS 5.5 for one class, in a native frame of its own. */
final class Initialization implements Native {
  private final JvmClass type;

  Initialization(JvmClass type) {
    this.type = type;
  }

  @Override
  public void run(Call call) {
    // A stack trace names its classes by their mirrors, and may be taken with the heap full.
    call.thread.mirror(type);
    call.machine.verification.check(type);
    switch (steps(call).begin(type)) {
      case PROCEED -> {}
      case WAIT -> {
        call.machine.scheduler.block(call.thread, Wait.forInitialization(type));
        call.proceed(this);
      }
      case INITIALIZE -> initializeSupertypes(call, type.supertypesToInitialize().iterator());
    }
  }

  private void initializeSupertypes(Call call, Iterator<JvmClass> supertypes) {
    if (supertypes.hasNext()) {
      call.initialize(
          supertypes.next(), next -> initializeSupertypes(next, supertypes), this::rethrow);
      return;
    }
    JvmMethod initializer = type.initializer().orElse(null);
    if (initializer == null) {
      complete(call);
    } else {
      call.invoke(initializer, this::complete, this::wrap);
    }
  }

  private void complete(Call call) {
    steps(call).complete(type);
    call.machine.scheduler.wakeAll(Wait.Reason.INITIALIZATION);
  }

  private void rethrow(Call call) {
    fail(call);
    call.raise(call.frame.popReference());
  }

  private void wrap(Call call) {
    fail(call);
    JvmClass error = call.machine.bootClass("java.lang.Error");
    if (!call.raw.typeOf(call.frame.peekReference(0)).isSubtypeOf(error)) {
      call.machine.throwables.wrapTop(call, ExceptionInInitializerError.class, null);
    }
    call.raise(call.frame.popReference());
  }

  private void fail(Call call) {
    steps(call).fail(type);
    call.machine.scheduler.wakeAll(Wait.Reason.INITIALIZATION);
  }

  private static ClassInitialization steps(Call call) {
    return call.thread.model.initialization();
  }
}
