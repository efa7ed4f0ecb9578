package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Context;
import io.jvmmemory.interpreter.code.Instruction;
import org.jspecify.annotations.Nullable;

/** Takes the monitor of a synchronized method, in its new frame (JVMS 2.11.10). */
final class SynchronizedEntry extends Instruction {
  private final JvmMethod method;
  private final @Nullable Instruction nativeBody;

  SynchronizedEntry(JvmMethod method, @Nullable Instruction nativeBody) {
    this.method = method;
    this.nativeBody = nativeBody;
  }

  @Override
  public Instruction execute(Context context) {
    GuestThread thread = (GuestThread) context;
    long object = method.isStatic() ? thread.mirror(method.owner()) : thread.frame.getReference(0);
    if (!thread.enterMethodMonitor(object)) {
      return this;
    }
    return nativeBody != null ? nativeBody : thread.codeOf(method).at(0);
  }
}
